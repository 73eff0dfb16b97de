"""The Reports screen: any report, of the main list or a further one, whether or not the workbook has its sheet."""

from typing import TypedDict

from dipxl.jobs import pipeline
from dipxl.model.ledger import Ledger
from dipxl.model.problems import DataError, stopping
from dipxl.page.desk import Desk
from dipxl.page.replies import ShownTable, shown_table
from dipxl.reports.registry import REPORTS


class ReportNames(TypedDict):
    """What can be chosen on the Reports screen."""

    #: The reports that apply to the chosen list.
    reports: list[str]
    #: The further lists. A job is asked for the main list by a blank name.
    lists: list[str]


def _list_names(desk: Desk) -> list[str]:
    return [each.name for each in desk.ledger.lists]


def _ledger(desk: Desk, list_name: str) -> Ledger:
    """The Ledger of the further list of that name, or of the main list if there is none."""
    return pipeline.narrowed(desk.ledger, list_name) if list_name in _list_names(desk) else desk.ledger


def names(desk: Desk, list_name: str) -> ReportNames:
    ledger = _ledger(desk, list_name)
    return {"reports": [report.name for report in REPORTS if report.applies(ledger)], "lists": _list_names(desk)}


def table(desk: Desk, name: str, list_name: str) -> ShownTable:
    outcome = desk.outcome
    if list_name or name not in outcome.tables:
        wanted = [report for report in REPORTS if report.name == name]
        outcome = pipeline.reckon(_ledger(desk, list_name), wanted, desk.progress)
    if name not in outcome.tables:
        raise DataError(stopping(outcome.problems, name))
    return shown_table(outcome.tables[name])
