"""Tells dipxl's sheets from the keeper's, and refuses an Update that would write over anything of his."""

from dipxl.model.grid import address
from dipxl.model.mark import FORMAT, MARK_CELL, Mark, read_mark
from dipxl.model.problems import Refusal
from dipxl.model.sheets import DIPXL_SHEETS, SPARE_NAMES, TAB_ORDER
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.book import Book, Plan, Source


def tab_after(name: str, source: Source) -> str | None:
    """The tab that a new sheet goes in front of, or None for the end. No tab is ever moved.

    It is always one of dipxl's, so a sum across a run of the keeper's sheets never takes in the new one.
    """
    later = TAB_ORDER[TAB_ORDER.index(name if name in TAB_ORDER else "Ratings") + 1 :]
    return next((tab for tab in source.sheet_names() if tab in later and read_mark(source.mark_cell(tab))), None)


def _mark_on(source: Source, name: str) -> Mark | None:
    """A sheet's mark, even if a sort or an inserted row has moved it from its cell."""
    if mark := read_mark(source.mark_cell(name)):
        return mark
    found = (read_mark(cell) for row in source.read(name).rows for cell in row)
    return next((mark._replace(is_moved=True) for mark in found if mark), None)


def dipxl_sheets(source: Source) -> dict[str, Mark]:
    """The mark of each sheet that is dipxl's, further lists included, by the sheet's name.

    Raises Refusal for a workbook of a newer format.
    """
    present, known = set(source.sheet_names()), set(DIPXL_SHEETS)
    marks = {name: mark for name in sorted(known) if name in present and (mark := _mark_on(source, name))}
    for name in sorted(present - known):
        mark = read_mark(source.mark_cell(name))
        if mark and mark.further.casefold() == name.casefold():
            marks[name] = mark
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
    """Refuse, before anything is written, a plan that would cost the keeper something."""
    taken = {name.casefold(): name for name in book.sheet_names()}
    rewritten = {table.name: table for table in plan.tables if not table.after_row}
    for name in [*(table.name for table in plan.tables), *plan.stale]:
        if name in marks:
            why = _obstacle(book, name, marks[name], rewritten.get(name))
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


def _foreign_header(book: Book, mark: Mark, table: Table) -> str | None:
    """The address of a header that dipxl did not write, which shows that the keeper put a column into the table."""
    if table.hidden or mark.columns != len(table.columns):
        return None
    found = enumerate(book.header(table.name, mark.columns))
    return next((address(HEADER_ROW - 1, at) for at, cell in found if cell and cell not in table.headers), None)


def _obstacle(book: Book, name: str, mark: Mark, replacement: Table | None) -> str:
    """Why a sheet of dipxl's cannot be written, in words for the keeper. Blank if it can."""
    start_again = "Or rename or delete the whole sheet, and a new one is made"
    if mark.is_moved:
        return f"The title rows of {name} have been moved, as by a sort or an inserted row. Undo that. {start_again}"
    if replacement and (cell := _foreign_header(book, mark, replacement) or book.stray_cell(name, mark)):
        return (
            f"{name}!{cell} is not part of the report as dipxl wrote it. Update rewrites the rows, so it would be "
            "lost or end up beside another player. Move what you typed to a sheet of your own, such as Players, and "
            f"take out any rows or columns that you inserted. {start_again}"
        )
    if book.is_protected(name):
        return f"The sheet {name} is protected. Unhide it if need be, and choose Review > Unprotect Sheet there"
    if book.has_excel_table(name):
        return f"The sheet {name} has been made into an Excel Table. Choose Table Design > Convert to Range"
    return ""
