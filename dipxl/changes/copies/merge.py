"""My workbook, plus what was changed in their copies.

What was taken, and what is still in dispute, are both found by reading the result back and comparing again.
So whatever could not be typed, for any reason, comes out as a conflict.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from operator import add
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.diff import Comparison, shared_records
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.notes import compare_notes, typed_on_reports
from dipxl.changes.copies.settings import compare_issues
from dipxl.changes.copies.taking import Taker
from dipxl.changes.copies.verdicts import Judge, Judged, identifying_keys, unrecorded_changes, without_a_past
from dipxl.changes.copies.wording import as_left_behind, as_unsure
from dipxl.changes.lineage import keeping
from dipxl.changes.lineage.joining import joined
from dipxl.changes.lineage.lineage import Lineage, is_among
from dipxl.model.problems import DataError
from dipxl.model.words import listing
from dipxl.rating.order import in_order
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook


class Merging(NamedTuple):
    """A merge that is neither updated nor saved."""

    book: FileBook
    #: From my copy to the merged one.
    taken: list[Difference]
    #: From the merged copy to theirs: what only mine has, or only I changed.
    kept: list[Difference]
    conflicts: list[Difference]
    notes: list[str]
    #: The names of their copies, as they were merged.
    sources: list[str]


def place_of(each: Difference) -> tuple[object, ...]:
    """What a difference from my copy to theirs is known by, before and after anything is typed."""
    is_cell = each.old_row >= 0 and each.new_row >= 0 and each.kind != "moved"
    return each.source, each.sheet, each.old_row, each.new_row, each.key if is_cell else each.kind


def can_be_taken(conflict: Difference) -> bool:
    """False for a conflict that typing does not settle."""
    is_issue = conflict.sheet == "Published" or (conflict.sheet, conflict.name) == ("Settings", "Latest issue")
    return conflict.kind != "moved" and not is_issue


def _left(after: Comparison, found: Sequence[Difference], judged: Sequence[Judged]) -> Iterator[Judged]:
    """What still differs, each with the verdict that it had, unless that was to take it."""
    earlier = {place_of(each): (verdict, each) for verdict, each in judged}
    for each in (*found, *compare_issues(after.old, after.new, after.people)):
        each = each._replace(source=after.new.name)
        verdict, was = earlier.get(place_of(each), (without_a_past(each), each))
        is_voided = verdict == "take" and each.kind == "removed" and each.old.startswith("void")
        if was.kind == "filled" and each.kind == "cleared":
            verdict = "keep"  # As when their aliases were added to mine.
        if each.kind != "respelled" and not is_voided:
            yield "keep" if verdict == "keep" else "conflict", each._replace(base=was.base, is_deleted=was.is_deleted)


def _joined(before: Comparison, after: Comparison, left: Sequence[Judged]) -> Lineage:
    """The merged workbook's lineage. The comparisons are with their copy, before and after anything was typed."""
    differing: dict[tuple[str, int], set[str]] = {}
    untaken: list[str] = []
    for _, each in left:
        differing.setdefault((each.sheet, each.old_row), set()).add(each.key)
        if each.kind == "added" and each.new_row >= 0 and not each.is_deleted:
            untaken += after.new.traced.rows[each.sheet][each.new_row].ids.split()
    pairs = after.rows
    for mine, theirs in after.pairs["Games"]:
        my_ids, ids = after.old.traced.rows["Games"][mine.row].ids, after.new.traced.rows["Games"][theirs.row].ids
        keys = differing.get(("Games", mine.row), set())
        if mine.row in before.doubtful and keys & identifying_keys(mine, theirs) and not is_among(ids, my_ids.split()):
            # Games that may be two stay two, or mine would pass for a correction of theirs.
            pairs.remove(("Games", mine.row, theirs.row))
            untaken += ids.split()
    lineage = joined(after.old.traced, before.old.traced, after.new.traced, pairs, differing, untaken)
    return lineage._replace(steps=list(dict.fromkeys([*lineage.steps, *unrecorded_changes(after.new, pairs)])))


def _with_lineage(book: FileBook, merged: Copy, lineage: Lineage) -> FileBook:
    book = FileBook(book.name, book.data)
    tables = keeping.lineage_tables(lineage, merged.standings, book, merged.marks).tables
    book.write(Plan([table for table in tables if table.hidden]))  # Edits is a report, and waits for the Update.
    return FileBook(book.name, book.data)


def _ties(merged: Copy, taken: Sequence[Difference], kept: Sequence[Difference]) -> Iterator[str]:
    """A note if the games that each side added would be rated in another order, had theirs been typed first."""
    added = {each.new_row: each.name for each in taken if (each.sheet, each.kind) == ("Games", "added")}
    own = {each.old_row: each.name for each in kept if (each.sheet, each.kind) == ("Games", "removed")}
    games, order = [game for game in merged.ledger.games if game.sharers], merged.ledger.settings.order
    if added and in_order(games, order) != in_order(sorted(games, key=lambda game: game.row in own), order):
        yield (
            f"Only their rows put {listing(added.values(), most=5)} after {listing(own.values(), most=5)}. A merge "
            "the other way round may give other ratings. Date or move the rows to settle the order."
        )


def _unsure_games(before: Comparison, conflicts: Sequence[Difference]) -> Iterator[str]:
    """A note for each game of theirs that was not added because it may be one of mine."""
    in_conflict = {each.old_row for each in conflicts if each.sheet == "Games"}
    for mine, theirs in before.pairs["Games"]:
        if before.doubtful.get(mine.row) == "unsure" and mine.row in in_conflict:
            yield as_unsure(mine.label, mine.spot(), theirs.row, before.new.name)


def _split_players(merged: Copy, changer: Copy, changes: Iterable[tuple[str, str]]) -> Iterator[str]:
    """A note for each name that one side replaced in every game, and that the other side has used since."""
    left = {player for game in merged.ledger.games for player in game.players}
    left -= {player for game in changer.ledger.games for player in game.players}
    for old, new in dict(changes).items():
        if old in left and new:
            yield f"{changer.name} changed {old} to {new}, but some games still have {old}, who is rated separately."


def _merged(book: FileBook, mine: Copy, theirs: Copy, theirs_in: Collection[Difference]) -> Merging:
    """The merge of one copy into my workbook."""
    shared, chosen = shared_records(mine, theirs), set(map(place_of, theirs_in))
    before = Comparison(mine, theirs, shared)
    taker = Taker(before, book, bool(shared))
    judged: list[Judged] = []
    for verdict, each in Judge(before, bool(shared)).verdicts():
        each = each._replace(source=theirs.name)
        if not taker.worked_out(each):
            judged.append(("take" if place_of(each) in chosen and can_be_taken(each) else verdict, each))
    taker.take([each for way, each in judged if way == "take"], [each for way, each in judged if way != "take"])
    merged = mine
    if (data := taker.editor.saved()) is not book.data:
        book = FileBook(book.name, data)
        merged = Copy(mine.name, book)
        merged.stored = mine.traced.lineage
    same_rows = [(sheet, row, row) for sheet, rows in before.was.items() for row in rows]
    taken = [each for each in Comparison(mine, merged, same_rows).of_records() if each.kind != "moved"]
    after = Comparison(merged, theirs, before.rows)
    left = [pair for pair in _left(after, after.of_records(), judged) if not taker.worked_out(pair[1])]
    notes = [*taker.editor.notes, *(as_left_behind(each, theirs.name) for each in compare_notes(merged, theirs))]
    kept = [each for verdict, each in left if verdict == "keep"]
    conflicts = [each for verdict, each in left if verdict == "conflict"]
    notes += typed_on_reports(theirs)
    notes += _unsure_games(before, conflicts)
    if shared:
        notes += _ties(merged, taken, kept)
        notes += _split_players(merged, theirs, ((each.old, each.new) for each in taken))
        notes += _split_players(merged, mine, ((each.new, each.old) for each in kept))
    for copy in (mine, theirs):
        if copy.stored is None:
            notes.append(f"The hidden sheet Lineage of {copy.name} is damaged, so it cannot say who changed what.")
    return Merging(
        _with_lineage(book, merged, _joined(before, after, left)) if shared else book,
        [each._replace(source=theirs.name) for each in taken if not taker.worked_out(each)],
        kept,
        conflicts,
        notes,
        [theirs.name],
    )


def _turn(mine: Copy, theirs: Copy) -> tuple[int, list[str], str]:
    """A copy's place among several, so that the order in which they are named changes nothing.

    One that deleted games comes late, where the others' changes to those games show as conflicts.
    """
    shared = {row for sheet, _, row in shared_records(mine, theirs) if sheet == "Games"}
    return -len(shared), [game.name for row, game in theirs.games.items() if row not in shared], theirs.name


def merge_copies(book: FileBook, mine: Copy, theirs: Sequence[Copy], theirs_in: Collection[Difference] = ()) -> Merging:
    """Merges their copies into my workbook, `book`, of which `mine` is the reading. No file is touched.

    `theirs_in` are conflicts of an earlier try, to be settled their way. Raises DataError if any copy has errors.
    """
    if errors := [error for copy in (mine, *theirs) for error in copy.errors]:
        raise DataError(errors)
    merging = Merging(book, [], [], [], [], [])
    for copy in sorted(theirs, key=partial(_turn, mine)):
        if merging.book is not mine.source:
            mine = Copy(mine.name, merging.book)
        more = _merged(merging.book, mine, copy, theirs_in)
        merging = Merging(more.book, *map(add, merging[1:], more[1:]))
    return merging
