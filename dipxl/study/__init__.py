"""The parameter study: which handicap and system predict best, and how much the order of the games matters."""

from collections.abc import Sequence

from openpyxl import Workbook

from dipxl.books.tables_workbook import workbook_of
from dipxl.lists.standings import Standings
from dipxl.model.table import HEADER_ROW, Table
from dipxl.pipeline import Progress, quietly
from dipxl.starting.drawing.saving import saved
from dipxl.study import charts, openskill, sheets
from dipxl.study.contest import hold_contest
from dipxl.study.shuffles import shuffle
from dipxl.systems.registry import SYSTEMS
from dipxl.systems.skill import SkillWithoutPowers
from dipxl.systems.system import System


def study(standings: Standings, progress: Progress = quietly) -> list[Table]:
    """Returns the study's sheets, Findings first."""
    systems: list[type[System]] = [*SYSTEMS, SkillWithoutPowers, *openskill.if_installed()]
    return sheets.build(standings, hold_contest(standings, systems, progress), shuffle(standings, progress))


def as_workbook(tables: Sequence[Table]) -> bytes:
    drawn = Workbook()
    drawn.remove(drawn.worksheets[0])
    for table in tables:
        drawn.create_sheet(table.name).print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
    charts.draw(drawn, tables)
    return workbook_of(tables, saved(drawn))
