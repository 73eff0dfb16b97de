"""Tells dipxl's sheets from the keeper's, and refuses an Update that could not even hold a report back.

`fitting.py` has the rules for what he has done to a report's sheet.
"""

import re
from collections.abc import Iterable

from dipxl.model.columns import PUBLISHED_HEADERS
from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.mark import FORMAT, MARK_CELL, Mark, mark_text, read_mark
from dipxl.model.problems import Refusal
from dipxl.model.report_sheets import REPORT_SHEETS
from dipxl.model.sheets import CHECKS, DIPXL_SHEETS, EDITS, LAST_UPDATE, LINEAGE, PUBLISHED, SPARE_NAMES, TAB_ORDER
from dipxl.model.table import HEADER_ROW, NOTHING_TO_SHOW, Table
from dipxl.workbook.book import Book, Plan, Source

_REPORTS = {*REPORT_SHEETS, *SPARE_NAMES.values(), *CHECKS.names, *EDITS.names}
#: How the summary of each hidden sheet starts, by the sheet's name, which is its title too.
_RECORDS = {LAST_UPDATE.name: "What the last Update saw and found", LINEAGE.name: "What changed at each Update, so"}
#: What the summary of every rating report says, in any release.
_COVERAGE = r"\b[0-9][0-9,]* games? rated[;.]"


def tab_after(name: str, source: Source) -> str | None:
    """The tab that a new sheet goes in front of, or None for the end. No tab is ever moved.

    It is always one of dipxl's, so a sum across a run of the keeper's sheets never takes in the new one.
    """
    later = TAB_ORDER[TAB_ORDER.index(name if name in TAB_ORDER else "Ratings") + 1 :]
    return next((tab for tab in source.sheet_names() if tab in later and read_mark(source.mark_cell(tab))), None)


def _moved_mark(grid: Grid) -> Mark | None:
    """A sheet's mark, where a sort or an inserted row has moved it from its cell."""
    found = (read_mark(cell) for row in grid.rows for cell in row)
    return next((mark._replace(is_moved=True) for mark in found if mark), None)


def _known_by_title(grids: Iterable[Grid]) -> dict[str, Mark]:
    """A mark for each of these sheets that is dipxl's, but whose own mark was deleted with its row.

    Earlier releases hid that row, and Document Inspector deletes hidden rows. Such a sheet has dipxl's title for its
    tab, and its header a row higher. Its summary must be dipxl's too, or another such sheet must be of the same list.
    """
    marks, records, list_names, vouched = {}, {}, {}, set()
    for grid in grids:
        lines: list[Cell] = [row[0] if row else None for row in grid.rows[: HEADER_ROW - 1]]
        if len(lines) < HEADER_ROW - 1 or not all(isinstance(line, str) for line in lines):
            continue
        name, (title, summary, _) = grid.name, map(str, lines)
        if name not in _RECORDS and len(filled(grid.rows[len(lines) - 1])) == 1 and lines[-1] != NOTHING_TO_SHOW:
            continue  # The mark was typed over, and this is no header.
        if name in _RECORDS:
            if title == name and summary.startswith(_RECORDS[name]):
                records[name] = Mark(FORMAT, len(grid.rows), max(map(len, grid.rows)), is_missing=True)
            continue
        is_further = name not in _REPORTS
        own = f", {re.escape(name)}: Ratings" if is_further else f": {re.escape(name.rstrip(' 23'))}"
        found = re.fullmatch(rf"(.*){own}(?: \(.* set aside\))?(?: from .*)?", title)
        if found or (title.startswith("NOT UPDATED: ") and not is_further):
            marks[name] = Mark(FORMAT, further=name if is_further else "", is_missing=True)
            list_names[name] = found[1] if found else ""
            if re.search(_COVERAGE, summary):
                vouched.add(list_names[name])
    return records | {name: mark for name, mark in marks.items() if list_names[name] in vouched or "" in vouched}


def _refuse_unmarked_issues(grid: Grid) -> None:
    """Raises Refusal for a sheet that has Published's header but not its mark, as it must not pass for the keeper's."""
    header = filled(grid.rows[HEADER_ROW - 1]).values() if len(grid.rows) > HEADER_ROW else ()
    if 2 * len(set(PUBLISHED_HEADERS).intersection(header)) > len(PUBLISHED_HEADERS):
        raise Refusal(
            f"{grid.name}!{MARK_CELL} has been changed, as by Replace All, so dipxl does not know the sheet. "
            f'Type "{mark_text("").strip()}" in that cell. Do not delete the sheet: it holds your issues.'
        )


def dipxl_sheets(source: Source) -> dict[str, Mark]:
    """The mark of each sheet that is dipxl's, further lists included, by the sheet's name.

    Raises Refusal for a workbook of a newer format.
    """
    present, known = set(source.sheet_names()), set(DIPXL_SHEETS)
    marks, unmarked = {}, []
    for name in sorted(present, key=lambda name: (name not in known, name)):
        cell = source.mark_cell(name)
        mark = read_mark(cell)
        if mark is None and (name in known or cell == "Rank"):
            grid = source.read(name)
            mark = _moved_mark(grid) if name in known else None
            if mark is None and name == PUBLISHED.name:
                _refuse_unmarked_issues(grid)
            if mark is None and (name in _REPORTS or name in _RECORDS or name not in known):
                unmarked.append(grid)
        if mark and (name in known or mark.further.casefold() == name.casefold()):
            marks[name] = mark
    marks |= _known_by_title(unmarked)
    newest = max((mark.version for mark in marks.values()), default=FORMAT)
    if newest > FORMAT:
        raise Refusal(
            f"{source.name} was saved by a newer dipxl (workbook format {newest}; this one knows format "
            f"{FORMAT}). Install the latest dipxl, then try again."
        )
    if "Published" in marks and marks["Published"].is_moved:
        raise Refusal(
            f"The top rows of Published have been moved: the line that starts Made by dipxl belongs in {MARK_CELL}, "
            "with the header under it. Put them back, or take a backup. Do not delete the sheet: it holds your issues."
        )
    return marks


def on_tabs(plan: Plan, marks: dict[str, Mark]) -> Plan:
    """The plan, with each report sent to the sheet that dipxl has for it, even under a spare name or another case."""
    tabs = {name: spare for name, spare in SPARE_NAMES.items() if spare in marks and name not in marks}
    lists = {name.casefold(): name for name, mark in marks.items() if mark.further}
    names = [*(table.name for table in plan.tables), *plan.stale]
    tabs |= {name: lists[name.casefold()] for name in names if name.casefold() in lists}
    tables = [table.as_on_a_sheet()._replace(name=tabs.get(table.name, table.name)) for table in plan.tables]
    return plan._replace(tables=tables, stale=[tabs.get(name, name) for name in plan.stale])


def is_outside(row: int, column: int, mark: Mark) -> bool:
    """True for a cell, counted from 0, in which dipxl wrote nothing: beside the title or table, or under it."""
    return row >= mark.rows or column >= (1 if row < HEADER_ROW - 1 else mark.columns)


def check_plan(book: Book, plan: Plan, marks: dict[str, Mark]) -> None:
    """Refuse, before anything is written, a plan that cannot be carried out. Its reports must still be fitted."""
    taken = {name.casefold(): name for name in book.sheet_names()}
    tables = {table.name: table for table in plan.tables}
    for name in [*(table.name for table in plan.tables), *plan.stale]:
        if name in marks:
            why = _obstacle(book, name, marks[name], tables.get(name))
        elif name.casefold() in taken:
            why = (
                f"The sheet {taken[name.casefold()]} is not one that dipxl made (it lacks dipxl's line in "
                f"{MARK_CELL}), and the {name} report needs that name. Rename your sheet, or delete it if it is only "
                "what is left of an old report"
            )
        elif book.is_structure_protected():
            why = (
                f"The workbook's structure is protected, so the sheet {name} cannot be added. "
                "Turn off Review > Protect Workbook"
            )
        else:
            continue
        if why:
            raise Refusal(f"{why}. Then Update again. {book.name} was not changed.")


def _obstacle(book: Book, name: str, mark: Mark, replacement: Table | None) -> str:
    """Why a sheet of dipxl's cannot be written, in words for the keeper. Blank if it can."""
    start_again = "Or rename or delete the whole sheet, and a new one is made"
    if mark.is_moved:
        return f"The title rows of {name} have been moved, as by a sort or an inserted row. Undo that. {start_again}"
    if book.is_locked(name):
        return f"The sheet {name} is protected. Unhide it if need be, and choose Review > Unprotect Sheet there"
    # dipxl's own records cannot be held back as a report can.
    if replacement and replacement.hidden and not mark.is_missing and (cell := book.stray_cell(name, mark)):
        return (
            f"{name}!{cell} is not part of the sheet as dipxl wrote it, and would be lost. Move what you typed to a "
            f"sheet of your own. {start_again}"
        )
    if replacement and (replacement.hidden or replacement.after_row) and book.has_excel_table(name):
        return f"The sheet {name} has been made into an Excel Table. Choose Table Design > Convert to Range"
    return ""
