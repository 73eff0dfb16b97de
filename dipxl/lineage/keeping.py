"""Reads a workbook's Lineage, and gives an Update the sheets that carry it on. It never stops an Update."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.books.book import Book, Plan, Source
from dipxl.books.ownership import check_plan
from dipxl.lineage import edits, lineage
from dipxl.lineage.lineage import Edit, Lineage
from dipxl.lineage.records import records_of
from dipxl.lineage.tracing import trace
from dipxl.lists.standings import Standings
from dipxl.model import update_record
from dipxl.model.mark import Mark
from dipxl.model.problems import Refusal
from dipxl.model.table import Table
from dipxl.model.words import listing
from dipxl.reports.titles import title_of

SHEET_NAMES = (*lineage.SHEET_NAMES, *edits.SHEET_NAMES)


class Kept(NamedTuple):
    tables: Sequence[Table] = ()
    edits: Sequence[Edit] = ()
    notices: Sequence[str] = ()
    #: For Checks: a sentence that points to Edits, if the latest edits may be slips.
    pointer: str = ""


def _stored(source: Source, own: Mapping[str, Mark]) -> tuple[Lineage | None, bool]:
    """The lineage, and whether its sheet was written to the end."""
    try:
        for name in own.keys() & lineage.SHEET_NAMES:
            grid = source.read(name)
            return lineage.read_lineage(grid), lineage.TITLE in grid.rows[0]
        if update_record.SHEET in own and own[update_record.SHEET].version == 1:
            from dipxl.lineage.earlier import from_last_update

            return from_last_update(source.read(update_record.SHEET)), False
    except Refusal:
        return None, False
    return Lineage(), False


def stored(source: Source, own: Mapping[str, Mark]) -> Lineage | None:
    """Empty if the workbook has none, and None if it is damaged."""
    return _stored(source, own)[0]


def _tab(names: Sequence[str], book: Book, own: Mapping[str, Mark]) -> str:
    taken = {name.casefold() for name in book.sheet_names()}
    return min(names, key=lambda name: (name not in own, name.casefold() in taken))


def _can_write(table: Table, book: Book, own: dict[str, Mark]) -> bool:
    try:
        check_plan(book, Plan([table]), own)
    except Refusal:
        return False
    return True


def lineage_tables(now: Lineage, standings: Standings, book: Book, own: dict[str, Mark]) -> Kept:
    """The sheets for a lineage that has changed. Edits is first made when a game is corrected or removed."""
    from dipxl.lineage.forgetting import without_secrets

    now = without_secrets(now, standings.ledger)
    table = lineage.as_table(now, _tab(lineage.SHEET_NAMES, book, own))
    if _can_write(table, book, own):
        shown = _edits_table(now, standings, book, own)
        return shown._replace(tables=[*shown.tables, table])
    if table.name not in own:
        return Kept()
    return Kept(notices=[f"The hidden sheet {table.name} is protected or typed on, so it is out of date. Delete it."])


def _edits_table(now: Lineage, standings: Standings, book: Book, own: dict[str, Mark]) -> Kept:
    name, doubtful = _tab(edits.SHEET_NAMES, book, own), [each for each in now.edits if each.kind in edits.DOUBTFUL]
    is_recent = bool(doubtful) and doubtful[0].update == now.edits[0].update
    table = edits.as_table(now.edits, name, title_of("Edits", standings))
    if not (is_recent or name in own) or not _can_write(table, book, own):
        return Kept()
    games = dict.fromkeys(each.game for each in doubtful if each.update == now.edits[0].update)
    return Kept([table], pointer=f"Last corrected or removed: {listing(games, most=3)}; see {name}." if games else "")


def carried_on(standings: Standings, book: Book, own: dict[str, Mark]) -> Kept:
    """For data that has no error to stop the rating."""
    before, is_finished = _stored(book, own)
    rated = [game.row for game in standings.selection.steps]
    traced = trace(before or Lineage(), records_of(standings.ledger), rated)
    if traced.lineage is before and is_finished:
        return _edits_table(traced.lineage, standings, book, own)
    kept = lineage_tables(traced.lineage, standings, book, own)
    if before is None and not kept.notices:
        notice = "The hidden sheet Lineage was damaged, and starts again. Older copies merge as if with no common past."
        kept = kept._replace(notices=[notice])
    return kept._replace(edits=traced.edits if kept.tables else ())
