"""The parameter study: which handicap and system predict best, and how much the order of the games matters."""

from collections.abc import Sequence

from openpyxl import Workbook

from dipxl.jobs.pipeline import Progress, quietly
from dipxl.jobs.study import charts, openskill, sheets
from dipxl.jobs.study.contest import hold_contest
from dipxl.jobs.study.shuffles import shuffle
from dipxl.model.table import HEADER_ROW, Table
from dipxl.rating.standings import Standings
from dipxl.rating.systems.registry import SYSTEMS
from dipxl.rating.systems.skill import SkillWithoutPowers
from dipxl.rating.systems.system import System
from dipxl.workbook.stock.drawing.saving import saved
from dipxl.workbook.tables_workbook import workbook_of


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
