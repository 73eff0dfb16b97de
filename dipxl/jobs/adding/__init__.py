"""Puts any of dipxl's sheets into any workbook. A sheet that is the keeper's own is never replaced."""

from collections.abc import Iterable
from typing import NamedTuple

from dipxl.changes import editing
from dipxl.jobs import loading
from dipxl.jobs.adding.answering import add_answers, with_new_games
from dipxl.jobs.adding.completing import complete_list, complete_settings, not_dipxls
from dipxl.model import update_record
from dipxl.model.edits import SetSetting
from dipxl.model.ledger import Ledger
from dipxl.model.mark import read_mark
from dipxl.model.problems import Refusal
from dipxl.model.report_sheets import EXTRA_SHEETS, REPORT_SHEETS, WITH_THE_FIRST_ISSUE
from dipxl.model.sheets import FORMULA_SHEETS, INPUT_SHEETS, SHEETS, STOCK_SHEETS
from dipxl.model.table import Column, Table
from dipxl.model.words import count, listing, quoted
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import called
from dipxl.reading.importers.opening import book_of
from dipxl.reports.registry import REPORTS
from dipxl.workbook import stock
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.sheet_editor import SheetEditor
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.ownership import dipxl_sheets, tab_after
from dipxl.workbook.stock.contents import PLAIN, Contents
from dipxl.workbook.stock.forms import input_form

_REPORTS = (*REPORT_SHEETS, "Checks", "Published")
#: The sheets that adding brings at once. The other reports wait for something to be typed.
_OFFERED = (*STOCK_SHEETS, *(name for name, report in REPORT_SHEETS.items() if report.can_be_turned_on))


class Added(NamedTuple):
    #: The workbook, not yet updated.
    data: bytes
    #: A sentence on what became of each sheet.
    notes: list[str]


class Offer(NamedTuple):
    sheet: str
    about: str
    #: An input sheet that is there can still be given what it lacks.
    is_there: bool


def offers(name: str, data: bytes) -> list[Offer]:
    """The sheets that adding would bring at once."""
    tabs = book_of(name, data).sheet_names()
    return [Offer(sheet, SHEETS[sheet].about, bool(called(sheet, tabs))) for sheet in _OFFERED]


def _declared_name(typed: str) -> str:
    """The proper name of a sheet that the keeper asked for. Raises Refusal if dipxl has no such sheet."""
    known = (*STOCK_SHEETS, *_REPORTS)
    if found := called(typed, known):
        return found[0]
    raise Refusal(
        f"dipxl has no sheet called {quoted(typed)}.{did_you_mean(typed, known)} It can add "
        f"{listing(_OFFERED, 'or', most=len(known))}.",
        'Put a name of two words in quotes, as "Player Card".',
    )


def _tab(sheet: str, book: FileBook) -> str | None:
    """The tab that a sheet is on, if any. An input sheet is known however it is spelled, any other in either case."""
    tabs = book.sheet_names()
    if sheet in tabs:
        return sheet
    if sheet in INPUT_SHEETS:
        return next(iter(called(sheet, tabs)), None)
    return next((tab for tab in tabs if tab.casefold() == sheet.casefold()), None)


def _grafted(book: FileBook, sheet: str) -> bytes:
    """The workbook with a sheet from the stock added."""
    if book.is_structure_protected():
        raise Refusal(
            f"The workbook's structure is protected, so the sheet {sheet} cannot be added. "
            "Turn off Review > Protect Workbook."
        )
    with book.explained():
        target = EditableBook(book.data)
        before = book.sheet_names()[0] if sheet == "Start" else tab_after(sheet, book)
        stock.add_sheet(stock.opened(), sheet, target, before)
        data = target.saved()
        return with_new_games(data, input_form(sheet, Contents(), PLAIN)) if sheet == "Games" else data


def _completed(book: FileBook, sheet: str, tab: str) -> tuple[bytes, str]:
    """The workbook after an input sheet has been given what it lacked, and a sentence that says so."""
    with book.explained():
        target, grid = EditableBook(book.data), book.read(tab)
        if not target.workbook.sheets[tab]:
            raise not_dipxls(tab, sheet)
        if book.is_protected(tab):
            raise Refusal(f"The sheet {tab} is protected. Choose Review > Unprotect Sheet there, then add it again.")
        editor, gains, remark = SheetEditor(target, tab), [], ""
        if sheet != "Settings":
            workings = complete_list(editor, sheet, grid, loading.load(book))
            if sheet == "Games":
                remark = add_answers(target, editor, workings, _tab("Players", book) or "Players")
                gains.append("its colours")
        elif missing := complete_settings(editor, grid):
            gains.append(count(len(missing), "missing setting"))
        if not editor.save():
            return book.data, f"{tab} is there already, and lacks nothing."
        for name, formula in update_record.dropdown_names().items():
            target.workbook.define_for_all(name, formula)
        return target.saved(), f"Gave {tab} {listing([*gains, 'the dropdowns and help that it lacked'])}.{remark}"


def _with_sheet(book: FileBook, sheet: str) -> tuple[bytes, str]:
    tab = _tab(sheet, book)
    if tab is None:
        return _grafted(book, sheet), f"Added {sheet}."
    if sheet not in FORMULA_SHEETS:
        return _completed(book, sheet, tab)
    mark = read_mark(book.mark_cell(tab))
    if tab != sheet or not mark or not mark.is_of_formulas:
        raise not_dipxls(tab, sheet)
    return book.data, f"{sheet} is there already. For a fresh one, rename or delete it first."


def _with_last_update(book: FileBook) -> bytes:
    """The workbook with the sheet Last Update, which fills the dropdowns. An Update keeps it from then on."""
    if _tab(update_record.SHEET, book) is None and not book.is_structure_protected():
        table = Table(update_record.SHEET, update_record.SHEET, "", (Column("Facts"),), [], hidden=True)
        # Only an Update can find that an earlier release's workbook has no name of the keeper's in doubt.
        marks = dipxl_sheets(book).values()
        book.write(Plan([table._replace(is_settled=not marks or any(mark.is_settled for mark in marks))]))
    return book.data


def _settings_for(reports: list[str], ledger: Ledger) -> list[SetSetting]:
    """The settings that turn on reports which an Update does not write yet."""
    edits = []
    if extra := set(reports) & set(EXTRA_SHEETS):
        chosen = [name for name in EXTRA_SHEETS if name in {*extra, *ledger.settings.extra_sheets}]
        edits.append(SetSetting("Extra sheets", ", ".join(chosen)))
    switches = (report.switch for name, report in REPORT_SHEETS.items() if name in reports)
    return [*edits, *(SetSetting(*switch) for switch in switches if switch)]


def _with_reports(book: FileBook, asked: list[str]) -> Added:
    ledger = loading.load(book)
    off = [report.name for report in REPORTS if report.name in asked and not report.is_wanted(ledger)]
    if "Published" in asked and not (ledger.issues or ledger.settings.latest_issue):
        off.append("Published")
    edits = _settings_for(off, ledger)
    if any(each.level == "error" and each.kind == "bad settings" for each in ledger.problems) and edits:
        raise Refusal(f"Settings has an error, so {listing(off)} cannot be turned on. Update, and see Checks.")
    notes = [f"{name} is on already." for name in asked if name not in off]
    comes = {name: report.comes for name, report in REPORT_SHEETS.items()} | {"Published": WITH_THE_FIRST_ISSUE}
    notes += [f"{name} comes {comes[name]}." for name in off if comes[name]]
    notes += [f"Set {edit.name}, on Settings, to {edit.value}." for edit in edits]
    return Added(editing.apply(book.name, book.data, edits, ledger) if edits else book.data, notes)


def add(name: str, data: bytes, sheets: Iterable[str]) -> Added:
    """Add sheets to a workbook, and Games too if it has none. Raises Refusal if any cannot be added."""
    asked, book = [_declared_name(typed) for typed in sheets], book_of(name, data)
    dipxl_sheets(book)  # It refuses a newer format.
    asked_reports = [sheet for sheet in dict.fromkeys(asked) if sheet in _REPORTS]
    declared = [REPORT_SHEETS[name] for name in asked_reports if name in REPORT_SHEETS]
    needed = ["Games", *(sheet for report in declared for sheet in report.needs)]
    if any(report.can_be_turned_on for report in declared):
        needed.append("Settings")
    wanted = [*(sheet for sheet in needed if _tab(sheet, book) is None), *asked]
    notes = []
    for sheet in dict.fromkeys(sheet for sheet in wanted if sheet in STOCK_SHEETS):
        changed, note = _with_sheet(book, sheet)
        book = FileBook(name, changed)
        notes.append(note)
    if book.data != data:
        book = FileBook(name, _with_last_update(book))
    if not asked_reports:
        return Added(book.data, notes)
    turned_on = _with_reports(book, asked_reports)
    return Added(turned_on.data, notes + turned_on.notes)
