"""My workbook, plus what was changed in their copies.

What was taken, and what is still in dispute, are both found by reading the result back and comparing again.
So whatever could not be typed, for any reason, comes out as a conflict.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import add
from typing import NamedTuple

from dipxl.changes.copies.columns import lost_column
from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.diff import Comparison, shared_records
from dipxl.changes.copies.difference import Difference, Judged, Verdict
from dipxl.changes.copies.doubts import Answers
from dipxl.changes.copies.naming import has_spare_name
from dipxl.changes.copies.notes import compare_notes, struck_out, typed_on_reports
from dipxl.changes.copies.past import past_of, without_a_past
from dipxl.changes.copies.remembering import merged_lineage
from dipxl.changes.copies.settings import compare_issues
from dipxl.changes.copies.taking import Taker
from dipxl.changes.copies.verdicts import Judge
from dipxl.changes.copies.wording import (
    as_cells,
    as_found_past,
    as_left_behind,
    as_lost_column,
    as_lost_past,
    as_renamed,
)
from dipxl.changes.lineage import keeping
from dipxl.changes.lineage.lineage import Lineage
from dipxl.changes.lineage.recovering import with_lost_past_found, with_split_games_joined
from dipxl.model.ledger import Ledger
from dipxl.model.problems import DataError
from dipxl.model.words import listing
from dipxl.rating.order import in_order
from dipxl.reading.forgotten import Forgotten
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook


class Merging(NamedTuple):
    """A merge that is neither updated nor saved."""

    book: FileBook
    #: What its input sheets are read as.
    ledger: Ledger
    #: From my copy to the merged one.
    taken: list[Difference]
    #: From the merged copy to theirs: what only mine has, or only I changed.
    kept: list[Difference]
    conflicts: list[Difference]
    notes: list[str]
    #: The names of their copies, as they were merged.
    sources: list[str]
    #: What the keeper must know before he reads the rest.
    warnings: list[str]


def place_of(each: Difference) -> tuple[object, ...]:
    """What a difference from my copy to theirs is known by, before and after anything is typed."""
    is_cell = each.old_row >= 0 and each.new_row >= 0 and each.kind not in ("moved", "unsure")
    return each.source, each.sheet, each.old_row, each.new_row, each.key if is_cell else each.kind


def can_be_taken(conflict: Difference) -> bool:
    """False for a conflict that typing does not settle."""
    is_issue = conflict.sheet == "Published" or (conflict.sheet, conflict.name) == ("Settings", "Latest issue")
    return conflict.kind not in ("moved", "unsure") and not is_issue


def _left(
    after: Comparison, found: Sequence[Difference], judged: Sequence[Judged], on_order: Verdict
) -> Iterator[Judged]:
    """What still differs, each with the verdict that it had, unless that was to take it."""
    earlier = {place_of(each): (verdict, each) for verdict, each in judged}
    for each in (*found, *compare_issues(after.old, after.new, after.people)):
        each = each._replace(source=after.new.name)
        verdict, was = earlier.get(place_of(each), (on_order if each.kind == "moved" else without_a_past(each), each))
        is_voided = verdict == "take" and each.kind == "removed" and each.old.startswith("void")
        if was.kind == "filled" and each.kind == "cleared":
            verdict = "keep"  # As when their aliases were added to mine.
        if each.kind != "respelled" and not is_voided:
            each = each._replace(base=was.base, is_deleted=was.is_deleted, why=was.why)
            yield "keep" if verdict == "keep" else "conflict", each._replace(spot=was.spot) if was.why else each


def _with_questions(judge: Judge, before: Comparison, left: Sequence[Judged]) -> Iterator[Judged]:
    """What is left, with one question in place of all the cells of two games that may be one."""
    asked: dict[int, list[Difference]] = {row: [] for row, way in judge.whole_games.items() if way == "conflict"}
    others = []
    for verdict, each in left:
        if each.sheet == "Games" and each.old_row in asked:
            asked[each.old_row] += [each] if each.header else []
        else:
            others.append((verdict, each))
    for mine, theirs in before.pairs["Games"]:
        if mine.row in asked:
            question = Difference("Games", mine.label, "unsure", "", mine.outline, theirs.outline, mine.row, theirs.row)
            why = as_cells(asked[mine.row])
            if mine.cell("Board") is not None and mine.label == theirs.label:
                why = f"The board may have been drawn again, and a result holds only for its own seats. {why}"
            yield "conflict", question._replace(spot=mine.spot(), source=before.new.name, why=why)
    yield from others


def _struck_out(after: Comparison) -> Iterator[str]:
    """A note for each record of theirs with struck-out text."""
    for sheet, records in after.new.sheets.items():
        rows = {row for row, _ in records.workings.grid.struck}
        mine = {new.row: old for old, new in after.pairs[sheet]} if rows else {}
        for first in (first for first, its in records.workings.records.items() if not rows.isdisjoint(its)):
            yield from filter(None, [struck_out(mine.get(first), after.now[sheet][first])])


def _with_lineage(book: FileBook, merged: Copy, lineage: Lineage) -> FileBook:
    book = FileBook(book.name, book.data)
    tables = keeping.lineage_tables(lineage, merged.standings, book, merged.marks).tables
    # Edits is a report, and waits for the Update. So does the finding that no name of the keeper's is in doubt.
    is_settled = not merged.grids["Games"].is_unsettled
    book.write(Plan([table._replace(is_settled=is_settled) for table in tables if table.hidden]))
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


def _split_players(merged: Copy, changer: Copy, changes: Iterable[tuple[str, str]]) -> Iterator[str]:
    """A note for each name that one side replaced in every game, and that the other side has used since."""
    replaced = {old: new for old, new in dict(changes).items() if old and new}
    if not replaced:
        return
    left = {player for game in merged.ledger.games for player in game.players}
    left -= {player for game in changer.ledger.games for player in game.players}
    for old, new in replaced.items():
        if old in left:
            yield f"{changer.name} changed {old} to {new}, but some games still have {old}, who is rated separately."


def _recovered(mine: Copy, theirs: Copy) -> tuple[Copy, Copy, list[str]]:
    """The two copies with what can be found again of their common past, and a warning if all of that was lost."""
    sheets = mine.sheets.keys() | theirs.sheets.keys()
    if not (mine.marks and theirs.marks):
        return mine, theirs, []
    my_past, their_past = (e.stored if e.stored and e.stored.steps else e.traced.lineage for e in (mine, theirs))
    if not set(my_past.steps).isdisjoint(their_past.steps):
        joined = with_split_games_joined((my_past, their_past), sheets)
        return (mine.with_lineage(joined[0]), theirs.with_lineage(joined[1]), []) if joined else (mine, theirs, [])
    if found := with_lost_past_found(their_past, my_past, sheets):
        return mine, theirs.with_lineage(found), [as_found_past(theirs.name)]
    if found := with_lost_past_found(my_past, their_past, sheets):
        return mine.with_lineage(found), theirs, [as_found_past(theirs.name)]
    return mine, theirs, []


def _merged(book: FileBook, mine: Copy, theirs: Copy, theirs_in: Collection[Difference], answers: Answers) -> Merging:
    """The merge of one copy into my workbook."""
    mine, theirs, warnings = _recovered(mine, theirs)
    shared, chosen = shared_records(mine, theirs), set(map(place_of, theirs_in))
    before = Comparison(mine, theirs, shared, "copies" if shared else "files")
    past = past_of(before, bool(shared))
    judge, taker = Judge(before, past, answers), Taker(before, book, bool(shared))
    judged: list[Judged] = []
    for verdict, each in judge.verdicts:
        each = each._replace(source=theirs.name)
        if not (taker.worked_out(each) or taker.own_texts.held(before, each)):
            judged.append(("take" if place_of(each) in chosen and can_be_taken(each) else verdict, each))
    to_take = [each for way, each in judged if way == "take"]
    taker.take(to_take, [each for way, each in judged if way != "take"], judge.spare_names)
    merged = mine
    if (data := taker.editor.saved()) is not book.data:
        book = FileBook(book.name, data)
        merged = Copy(mine.name, book)
        merged.stored = mine.traced.lineage
    same_rows = [(sheet, row, row) for sheet, rows in before.was.items() for row in rows]
    taken = [each for each in Comparison(mine, merged, same_rows).of_records() if each.kind != "moved"]
    after = Comparison(merged, theirs, before.rows, alone=before.was["Games"])
    differences = after.of_records()
    left = [pair for pair in _left(after, differences, judged, judge.on_order) if not taker.worked_out(pair[1])]
    left = list(_with_questions(judge, before, left))
    told = [(verdict, each) for verdict, each in left if not taker.own_texts.held(after, each)]
    kept = [each for verdict, each in told if verdict == "keep"]
    renamed = ((before.now["Games"][row].label, name) for row, name in judge.spare_names.items())
    notes = [as_renamed(theirs.name, *names) for names in renamed]
    notes += (as_lost_column(theirs.name, *column, header) for column, header in judge.lost_columns.items())
    notes += [*taker.editor.notes, *taker.own_texts.notes(after, differences), *_struck_out(after)]
    notes += [*(as_left_behind(each, theirs.name) for each in compare_notes(merged, theirs)), *typed_on_reports(theirs)]
    if shared:
        notes += _ties(merged, taken, kept)
        notes += _split_players(merged, theirs, ((each.old, each.new) for each in taken))
        notes += _split_players(merged, mine, ((each.new, each.old) for each in kept))
        untyped = {place_of(each) for _, each in left}
        typed = [each for each in to_take if place_of(each) not in untyped]
        book = _with_lineage(book, merged, merged_lineage(judge, after, typed, left))
    if past == "lost" or (past == "none" and all(copy.marks and copy.games for copy in (mine, theirs))):
        warnings = [as_lost_past(theirs.name, [copy.name for copy in (mine, theirs) if copy.stored is None])]
    return Merging(
        book,
        merged.ledger,
        [each._replace(source=theirs.name) for each in taken if taker.is_typed_here(each)],
        # A note speaks for all the cells of a lost column, and for a spare name.
        [e for e in kept if (e.sheet, lost_column(after, e)) not in judge.lost_columns and not has_spare_name(e)],
        [taker.explained(each) for verdict, each in told if verdict == "conflict"],
        notes,
        [theirs.name],
        warnings,
    )


def _turn(mine: Copy, theirs: Copy) -> tuple[int, list[str], str]:
    """A copy's place among several, so that the order in which they are named changes nothing.

    One that deleted games comes late, where the others' changes to those games show as conflicts.
    """
    shared = {row for sheet, _, row in shared_records(mine, theirs) if sheet == "Games"}
    return -len(shared), [game.name for row, game in theirs.games.items() if row not in shared], theirs.name


def merge_copies(
    book: FileBook,
    mine: Copy,
    theirs: Sequence[Copy],
    theirs_in: Collection[Difference] = (),
    answers: Mapping[str, Answers] | None = None,
) -> Merging:
    """Merges their copies into my workbook, `book`, of which `mine` is the reading. No file is touched.

    `theirs_in` are conflicts of an earlier try, to be settled their way. `answers` are those to its questions, by
    the name of their copy. Raises DataError if any copy has errors.
    """
    if forgotten := Forgotten(mine.ledger):
        theirs = [Copy(copy.name, copy.source, forgotten=forgotten) for copy in theirs]
    if errors := [error for copy in (mine, *theirs) for error in copy.errors]:
        raise DataError(errors)
    merging = Merging(book, mine.ledger, [], [], [], [], [], [])
    for copy in sorted(theirs, key=partial(_turn, mine)):
        if merging.book is not mine.source:
            mine = Copy(mine.name, merging.book)
        more = _merged(merging.book, mine, copy, theirs_in, (answers or {}).get(copy.name, {}))
        merging = Merging(more.book, more.ledger, *map(add, merging[2:], more[2:]))
    return merging
