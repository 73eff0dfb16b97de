"""The one way through, for every door: read, rate, report, write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from dipxl.changes.lineage import keeping
from dipxl.changes.lineage.lineage import FoundEdit
from dipxl.jobs import live_figures, loading
from dipxl.model import live_record, sample, start_links, update_record
from dipxl.model.circuits import CIRCUIT_STANDINGS
from dipxl.model.grid import Grid
from dipxl.model.ledger import Ledger, Line
from dipxl.model.mark import SETTLED_NAME, Mark
from dipxl.model.names import sheet_name
from dipxl.model.problems import DataError, Problem, stopping
from dipxl.model.sheets import DIPXL_SHEETS, FORMULA_SHEETS, INPUT_SHEETS, LIVE, SPARE_NAMES
from dipxl.model.table import Table
from dipxl.rating import issues
from dipxl.rating.standings import Standings
from dipxl.reading.sheets import new_names
from dipxl.reports import checks, further_lists, last_update, published
from dipxl.reports.registry import REPORTS, Report
from dipxl.workbook.book import Book, Plan
from dipxl.workbook.fitting import Fitter
from dipxl.workbook.ownership import check_plan, dipxl_sheets, on_tabs
from dipxl.workbook.stock import live_sheets, renewal

#: A function that is told, in a few words, what is being done now.
Progress = Callable[[str], None]


def quietly(_: str) -> None:
    """The Progress that shows nothing."""


class RatingList(Protocol):
    """The main list, as much of it as programs may rely on."""

    @property
    def ratings(self) -> Mapping[str, float]:
        """Each player's rating, by his name."""

    @property
    def lines(self) -> Sequence[Line]:
        """The list from the top down, and then its provisional players."""

    @property
    def top_board(self) -> Sequence[Line]:
        """The first seven lines that have a rank."""


class Outcome(NamedTuple):
    """What came of making the reports, or of a whole Update."""

    standings: RatingList
    #: The reports that could be made, and the further lists, by name. Checks is always there.
    tables: dict[str, Table]
    #: Worst first.
    problems: list[Problem]
    #: False if nothing was written.
    changed: bool = False
    #: Where the bulletins were saved, if an issue was frozen in a workbook on this computer.
    bulletins: tuple[Path, ...] = ()
    #: The bulletins of an issue that was frozen, by file name.
    bulletin_files: Mapping[str, bytes] = {}
    #: What this Update found changed on Games since the last.
    edits: Sequence[FoundEdit] = ()
    #: Sentences for the keeper that are not about his data, such as where a replaced file was kept.
    notices: Sequence[str] = ()

    @property
    def has_errors(self) -> bool:
        return any(problem.level == "error" for problem in self.problems)


def standings_of(outcome: Outcome) -> Standings:
    """The whole of an outcome's standings, for dipxl's own use."""
    return cast("Standings", outcome.standings)


def rate(ledger: Ledger, name: str | None = None) -> Standings:
    """Rates the main list, or a further one by name. Raises DataError if errors in the data stop that list."""
    standings = Standings(ledger)
    if not stopping(standings.problems):
        standings = standings.named(name)
    if stopping(standings.problems, standings.ledger.further):
        raise DataError(checks.worst_first(standings.problems))
    return standings


def narrowed(ledger: Ledger, name: str | None) -> Ledger:
    """The ledger of one list, so that `reckon` gives any report for it. Raises DataError if errors stop that list."""
    return rate(ledger, name).ledger if name else ledger


def reckon(ledger: Ledger, reports: Iterable[Report] | None = None, progress: Progress = quietly) -> Outcome:
    """Make the given reports, or those that Update would write. One that an error stops is left out."""
    standings = Standings(ledger)
    problems = list(standings.problems)
    if ledger.lists and not stopping(problems):
        # A list may bear the name of one of Live's sheets in a workbook that lacks it, which only `update` can tell.
        free = {
            *live_sheets.NAMES,
            *(name for name, sheet in INPUT_SHEETS.items() if sheet.is_new and name not in ledger.workings),
        }
        free.update(() if ledger.tournaments.circuits else [CIRCUIT_STANDINGS])
        problems += further_lists.problems(standings, {*DIPXL_SHEETS, *INPUT_SHEETS} - free)
    tables: dict[str, Table] = {}
    if reports is None:
        reports = [report for report in REPORTS if report.is_wanted(ledger)]
    if not stopping(problems):
        for report in reports:
            if report.applies(ledger) and not stopping(problems, report.name):
                progress(f"Working out {report.name}")
                tables[report.name] = report.build(standings)
        stopped = {each.stops for each in problems if each.level == "error"} & {"Lists", *standings.lists}
        for name, further in standings.lists.items():
            if not stopped & {"Lists", name}:
                progress(f"Working out {name}")
                tables[name] = further_lists.build(further)
        if issues.is_due(standings) and stopped:
            message = "This issue is not published yet, since one of its lists cannot be made. Mend Lists, then Update."
            problems.append(Problem("warning", ledger.setting_spots.get("Latest issue"), "issues held back", message))
        elif issues.is_due(standings):
            tables["Published"] = published.build(standings)
    problems = checks.worst_first([*problems, *(each for table in tables.values() for each in table.problems)])
    tables = {name: table for name, table in tables.items() if not stopping(problems, name)}
    return Outcome(standings, tables | {"Checks": checks.build(standings, problems)}, problems)


def _plan(outcome: Outcome, marks: Mapping[str, Mark]) -> Plan:
    """What to write: the reports that were made, an empty one for each that is gone, and which are left stale."""
    standings, tables, stale = standings_of(outcome), list(outcome.tables.values()), []
    for report in REPORTS:
        if report.name not in outcome.tables and (report.name in marks or SPARE_NAMES.get(report.name) in marks):
            if stopping(outcome.problems, report.name):
                stale.append(report.name)
            else:
                tables.append(report.emptied(standings))
    made = {table.name.casefold() for table in outcome.tables.values()}
    wanted = {sheet_name(each.name).casefold() for each in standings.ledger.lists}
    for name, mark in marks.items():
        if mark.further and name.casefold() not in made:
            if name.casefold() in wanted or stopping(outcome.problems, "Lists"):
                stale.append(name)
            else:
                tables.append(further_lists.emptied(name, standings))
    formula_sheets = [name for name in FORMULA_SHEETS if name in marks and name != LIVE.name]
    return Plan(tables, stale, formula_sheets, "Checks" if outcome.has_errors else "Ratings")


def _list_called_live(ledger: Ledger, marks: Mapping[str, Mark]) -> list[Problem]:
    """An error for a further list that would be written over the sheet Live, or one of the hidden sheets behind it."""
    message = "dipxl has a sheet called {}. Give this list another name, or delete that sheet."
    taken = {name.casefold(): name for name in live_sheets.names_taken(marks)}
    tabs = ((each.spot, sheet_name(each.name).casefold()) for each in ledger.lists)
    clashing = ((spot, taken[tab]) for spot, tab in tabs if tab in taken)
    return [Problem("error", spot, "bad names of lists", message.format(name), "Lists") for spot, name in clashing]


def _with_record(plan: Plan, outcome: Outcome, old: Grid | None, has_live: bool) -> Plan:
    """The plan with the hidden sheets that formulas read: Last Update and, if it is wanted, Live Figures."""
    stamp = None
    if has_live:
        figures, stamp, last_row = live_figures.build(standings_of(outcome), outcome.problems)
        plan = plan._replace(tables=[*plan.tables, figures], printed_rows={LIVE.name: last_row})
    table = last_update.build(standings_of(outcome), outcome.problems, old, stamp)
    notice = {sample.NOTICE_FORMULA: sample.NOTICE if sample.is_among(standings_of(outcome).ledger.games) else ""}
    return plan._replace(tables=[*plan.tables, table], stored=last_update.stored_values(table) | notice)


def with_problems(outcome: Outcome, more: Sequence[Problem]) -> Outcome:
    """The outcome with more problems on its Checks."""
    if not more:
        return outcome
    problems = checks.worst_first([*outcome.problems, *more])
    tables = outcome.tables | {"Checks": checks.build(standings_of(outcome), problems)}
    return outcome._replace(tables=tables, problems=problems)


def _fitted(book: Book, marks: dict[str, Mark], outcome: Outcome, kept: keeping.Kept) -> tuple[Outcome, Plan]:
    """The plan, fitted to the sheets as the keeper has left them, and the outcome with what that brought to light."""
    plan = on_tabs(_plan(outcome, marks), marks)
    plan = plan._replace(tables=[*plan.tables, *kept.tables])
    check_plan(book, plan, marks)
    has_record = plan.formula_sheets or update_record.SHEET in marks
    fitter = Fitter(book, marks, update_record.status_line(is_short=True) if has_record else "")
    plan = fitter.fitted(plan, [table for table in plan.tables if table.name != "Checks"])
    table = with_problems(outcome, [*kept.problems, *fitter.problems]).tables["Checks"]
    plan = fitter.fitted(plan, [table._replace(summary=f"{table.summary} {kept.pointer}".strip())])
    outcome = with_problems(outcome, [*kept.problems, *fitter.problems])
    outcome = outcome._replace(edits=kept.edits, notices=[*kept.notices, *fitter.notices])
    return outcome, plan._replace(show="Checks" if outcome.has_errors else plan.show)


def update(book: Book, progress: Progress = quietly, saved_as: str = "", as_read: Ledger | None = None) -> Outcome:
    """Updates a workbook. Everything is worked out, and every refusal made, before anything is written.

    Bulletins are named after the workbook, or after `saved_as` if it is to get another name. `as_read` spares
    reading the input sheets, for a job that has just typed on them and read them back.
    """
    progress("Reading the games")
    marks = dipxl_sheets(book)
    not_renewed = renewal.renew(book, marks)
    ledger, past = loading.with_past(book, marks=marks, as_read=as_read)
    ledger = ledger._replace(problems=(*ledger.problems, *not_renewed, *_list_called_live(ledger, marks)))
    outcome = reckon(ledger, progress=progress)
    kept = (
        keeping.Kept() if stopping(outcome.problems) else keeping.carried_on(standings_of(outcome), past, book, marks)
    )
    outcome, plan = _fitted(book, marks, outcome, kept)
    has_live = live_sheets.prepare(book, marks)
    if plan.formula_sheets or has_live or update_record.SHEET in marks:
        old = None
        if stopping(outcome.problems):
            is_whole = update_record.SHEET in marks and not marks[update_record.SHEET].is_missing
            old = book.read(update_record.SHEET) if is_whole else Grid(update_record.SHEET, [])
        plan = _with_record(plan, outcome, old, has_live)
        if has_live and marks[LIVE.name].is_moved:  # Rows were inserted, so it is not known where the list ends.
            plan = plan._replace(printed_rows={LIVE.name: live_record.TOP + live_record.LINES})
        links = start_links.stored_values([*book.sheet_names(), *(table.name for table in plan.tables)])
        plan = plan._replace(stored={**plan.stored, **links})
    check_plan(book, plan, marks)
    if "Published" in outcome.tables:
        from dipxl.publishing import issue_files  # Few Updates publish, and the others need not wait for it to load.

        progress("Writing the bulletin")
        outcome = outcome._replace(bulletin_files=issue_files(standings_of(outcome), saved_as or book.name))
    if any(each.kind == new_names.ASKING for each in ledger.problems):
        plan = plan._replace(tables=[table._replace(is_settled=False) for table in plan.tables])
    elif new_names.are_in_use(ledger.workings):
        plan = plan._replace(flags={SETTLED_NAME: "Checks"})
    progress("Writing the reports")
    return outcome._replace(changed=book.write(plan))
