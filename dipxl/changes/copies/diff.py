"""Everything that differs between two copies, and the ratings that it moves."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, product
from operator import itemgetter
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.notes import compare_notes
from dipxl.changes.copies.people import People, Person
from dipxl.changes.copies.record import ComparedRecord
from dipxl.changes.copies.settings import SettingsRecord, compare_issues
from dipxl.changes.lineage.renames import successors
from dipxl.model.grid import Cell
from dipxl.model.matching import (
    Answer,
    Evidence,
    LineUp,
    Origin,
    Pairing,
    evidence,
    match_games,
    respelled,
    respellings,
)
from dipxl.model.names import name_key
from dipxl.model.problems import Problem
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Column, Sum, Table, Value
from dipxl.rating.issues import out_of_order
from dipxl.rating.ranks import NOISE
from dipxl.reading.cells.values import text
from dipxl.workbook.book import Source

_Test = Callable[[ComparedRecord], bool]
_Pair = tuple[ComparedRecord, ComparedRecord]
_Forms = Callable[[ComparedRecord], Sequence[Evidence]]
_CLASSES: dict[str, type[ComparedRecord]] = {"Players": Person, "Applicants": Person, "Settings": SettingsRecord}


def _any(game: ComparedRecord) -> bool:
    return True


def shared_records(old: Copy, new: Copy) -> list[tuple[str, int, int]]:
    """The sheet, old row and new row of each record that the two lineages give one id. It takes a common past."""
    if not any(copy.stored and copy.stored.steps for copy in (old, new)):
        return []
    found = []
    for sheet, traces in new.traced.rows.items():
        rows = {name: row for row, trace in old.traced.rows.get(sheet, {}).items() for name in trace.ids.split()}
        for row, trace in traces.items():
            found += [(sheet, rows[name], row) for name in trace.ids.split() if name in rows]
    return found


def _line_up(game: ComparedRecord) -> LineUp:
    assert isinstance(game, GameRecord)
    return game.line_up


def _remembered_spellings(old: Copy, new: Copy) -> dict[str, str]:
    """The renames that either copy's lineage knows of, as the matcher's `respellings` gives them."""

    def given_up(copy: Copy, other: Copy) -> Iterator[tuple[str, str]]:
        if copy.stored and (former := copy.traced.lineage.former):
            names = {player for game in other.ledger.games for player in game.players}
            names -= {player for game in copy.ledger.games for player in game.players}
            yield from successors(former, sorted(names))

    return dict(given_up(old, new)) | {now: was for was, now in given_up(new, old)}


def unique_name(game: ComparedRecord) -> Hashable:
    """What two games cannot share on one sheet: a name, within its round. None for a game that has no name."""
    assert isinstance(game, GameRecord)
    if game.game:
        return (game.role, game.game.key) if game.game.named else None
    return (game.role, name_key(game.name)) if game.name else None


def standing_name(game: ComparedRecord) -> Hashable:
    """A game's `unique_name`, or None if it is void. A void game may stand beside its correction."""
    assert isinstance(game, GameRecord)
    return None if game.status == "void" else unique_name(game)


def _row_name(key: Callable[[str], str], record: ComparedRecord) -> Hashable:
    """What a record that is not a game is known by, with `key` applied to each name in it."""
    if record.sheet in record.copy.people:
        return key(record.label)
    return tuple(key(text(record.cell(header))) for header in INPUT_SHEETS[record.sheet].key)


class Comparison:
    """Two copies' records, paired off.

    `known` has the sheet, old row and new row of those known to be one, and `alone` the rows of the old copy's games
    that are known to be in no pair. `origin` tells the matcher whether the copies have a common past.
    """

    def __init__(
        self,
        old: Copy,
        new: Copy,
        known: Iterable[tuple[str, int, int]] = (),
        origin: Origin = "files",
        alone: Container[int] = (),
    ) -> None:
        self.old, self.new, self.people = old, new, People(old.ledger, new.ledger)
        self._origin: Origin = origin
        self._apart: set[tuple[ComparedRecord, ComparedRecord]] = set()
        #: The records of each copy, by sheet and first row.
        self.was, self.now = ({sheet: self._records(copy, sheet) for sheet in INPUT_SHEETS} for copy in (old, new))
        #: The matcher's answer for each pair of games that is not surely one game, by its row in the old copy.
        self.doubtful: dict[int, Answer] = {}
        #: The pairs of games that were found only by their earlier forms.
        self.alike_before: set[_Pair] = set()
        unpaired = [{sheet: dict(rows) for sheet, rows in side.items()} for side in (self.was, self.now)]
        self.pairs: dict[str, list[tuple[ComparedRecord, ComparedRecord]]] = {sheet: [] for sheet in INPUT_SHEETS}
        for sheet, one, other in known:
            if one in unpaired[0][sheet] and other in unpaired[1][sheet]:
                self.pairs[sheet].append((unpaired[0][sheet].pop(one), unpaired[1][sheet].pop(other)))
        #: The key of each name that only the new copy uses, with the key of the name that the old one has in its place.
        self.spellings = _remembered_spellings(old, new) | respellings(
            ((_line_up(one), _line_up(other)) for one, other in self.pairs["Games"] if one.line != other.line),
            *((self.people.key(name) for game in copy.ledger.games for name in game.players) for copy in (old, new)),
        )
        #: For each sheet, its `old` and `new` are the records that only one copy has.
        self._pairings: dict[str, Pairing[ComparedRecord]] = {}
        for sheet, pairs in self.pairs.items():
            self._pairings[sheet] = pairing = Pairing(*(side[sheet].values() for side in unpaired))
            if sheet == "Games":
                self._pair_alike(lambda old: old.row not in alone, _any, origin)
                self._pair_namesakes(lambda old: old.row not in alone)
            else:
                pairs += pairing.by(lambda record: record.line)
                for key in (name_key, self.people.key):
                    pairs += pairing.by(partial(_row_name, key))
            pairs.sort(key=lambda pair: pair[0].row)

    def evidence(self, game: ComparedRecord) -> Evidence:
        """The evidence on a game of either copy, for the matcher. A player whom one side renamed is the same player."""
        assert isinstance(game, GameRecord)
        place = [text(game.cell(header)) for header in ("Event", "Round", "Board")]
        found = evidence(game.name, place, game.says("Finished"), game.line_up, game.result, game.status)
        return respelled(found, self.spellings)

    def _pair_namesakes(self, is_old: _Test) -> bool:
        """Makes a doubtful pair of each two different games of one name. True if there are any."""
        rest = self._pairings["Games"]
        named_alike = Pairing(filter(is_old, rest.old), rest.new).by(standing_name)
        return self._join([], [pair for pair in named_alike if pair not in self._apart], "different")

    def _join(self, sure: Sequence[_Pair], doubtful: Sequence[_Pair], answer: Answer = "unsure") -> bool:
        """Makes pairs of some of the games that are left. True if there are any."""
        rest = self._pairings["Games"]
        old_places, new_places = ({game: place for place, game in enumerate(side)} for side in (rest.old, rest.new))
        self.pairs["Games"] += rest.pair([(old_places[old], new_places[new]) for old, new in (*sure, *doubtful)])
        self.doubtful.update((old.row, answer) for old, _ in doubtful)
        return bool(sure or doubtful)

    def _pair_alike(self, is_old: _Test, is_new: _Test, origin: Origin) -> bool:
        """Has the matcher pair those of the games that are left which pass the tests. True if it found any pair."""
        rest = self._pairings["Games"]
        free = Pairing(filter(is_old, rest.old), filter(is_new, rest.new))
        alike = free.by(lambda game: game.line)
        paired = (old for old, _ in chain(self.pairs["Games"], alike))
        same, unsure, _, _ = match_games(
            free.old, free.new, self.evidence, origin=origin, already_paired=paired, apart=self._apart
        )
        return self._join(alike, [*same, *unsure]) if origin == "replaced" else self._join([*alike, *same], unsure)

    def _pair_by_forms(self, is_old: _Test, is_new: _Test, origin: Origin, forms: _Forms) -> bool:
        """The same, by any form that the games have had. Such a pair is never sure."""
        rest = self._pairings["Games"]
        sides = list(filter(is_old, rest.old)), list(filter(is_new, rest.new))
        known = {game: [(game, each) for each in forms(game)] for game in chain(*sides)} if all(sides) else {}
        was, now = ([form for game in side for form in known.get(game, ())] for side in sides)
        same, unsure, _, _ = match_games(
            was,
            now,
            itemgetter(1),
            origin=origin,
            already_paired=((old, forms(old)[0]) for old in self.was["Games"].values()),
            are_forms=True,
            apart={two for old, new in self._apart for two in product(known.get(old, ()), known.get(new, ()))},
        )
        found: dict[ComparedRecord, ComparedRecord] = {}
        for (old, _), (new, _) in (*same, *unsure):
            if new not in found.values():
                found.setdefault(old, new)
        self.alike_before.update(found.items())
        return self._join([], list(found.items()))

    def pair_again(self, is_disputed: _Test, is_new: _Test, forms: _Forms) -> bool:
        """Looks for more pairs among the games that are left, and returns True if there are any.

        Two games make a doubtful pair if they were alike in any of their `forms`. Namesakes come next. Last, far less
        likeness will do for a game whose deletion `is_disputed`, beside a new one that may stand in its place.
        """
        is_found = bool(self._apart) and self._pair_alike(_any, _any, self._origin)
        is_found = is_found or self._pair_by_forms(_any, _any, self._origin, forms)
        is_found = is_found or self._pair_namesakes(_any)
        for tests in ((is_disputed, is_new), (is_new, is_disputed)):
            is_found = (
                is_found or self._pair_alike(*tests, "replaced") or self._pair_by_forms(*tests, "replaced", forms)
            )
        self.pairs["Games"].sort(key=lambda pair: pair[0].row)
        return is_found

    def unmatched_games(self) -> list[list[ComparedRecord]]:
        """The games that the old copy may be alone in having, and then those of the new one."""
        rest, doubtful = self._pairings["Games"], [pair for pair in self.pairs["Games"] if pair[0].row in self.doubtful]
        return [[*rest.old, *(old for old, _ in doubtful)], [*rest.new, *(new for _, new in doubtful)]]

    def part(self, old: ComparedRecord, new: ComparedRecord) -> None:
        """Undoes a doubtful pair of games, which have turned out to be two."""
        self._apart.add((old, new))
        self._unpair(old, new)

    def free_namesakes(self) -> None:
        """Undoes the pairs that have only a name in common, so that `pair_again` may first find them better ones."""
        for old, new in [pair for pair in self.pairs["Games"] if self.doubtful.get(pair[0].row) == "different"]:
            self._unpair(old, new)

    def _unpair(self, old: ComparedRecord, new: ComparedRecord) -> None:
        self.pairs["Games"].remove((old, new))
        del self.doubtful[old.row]
        rest = self._pairings["Games"]
        rest.old, rest.new = (sorted(side, key=lambda e: e.row) for side in ([*rest.old, old], [*rest.new, new]))

    def game(self, each: Difference) -> tuple[GameRecord, GameRecord]:
        """The old and the new game between which a cell differs."""
        old, new = self.was["Games"][each.old_row], self.now["Games"][each.new_row]
        assert isinstance(old, GameRecord) and isinstance(new, GameRecord)
        return old, new

    def _records(self, copy: Copy, sheet: str) -> dict[int, ComparedRecord]:
        lines = copy.sheets[sheet].lines if sheet in copy.sheets else {}
        if sheet != "Games":
            return {row: _CLASSES.get(sheet, ComparedRecord)(copy, sheet, row, line) for row, line in lines.items()}
        other = self.new if copy is self.old else self.old
        return {row: GameRecord(copy, row, line, self.people, other.ledger.layout) for row, line in lines.items()}

    @property
    def rows(self) -> list[tuple[str, int, int]]:
        """The sheet, old row and new row of each pair."""
        return [(sheet, old.row, new.row) for sheet, pairs in self.pairs.items() for old, new in pairs]

    def _moves(self, cells: list[Difference]) -> Iterator[Difference]:
        """The games that are rated in another order. One whose date differs is bound to be."""
        redated = {each.old_row for each in cells if each.header == "Finished" and each.kind != "respelled"}
        redated.update(self.doubtful)
        old_rows = {new.row: old.row for old, new in self.pairs["Games"] if old.row not in redated}
        new_rows = {old: new for new, old in old_rows.items()}
        was = [row for row in self.old.order if row in new_rows]
        now = [old_rows[row] for row in self.new.order if row in old_rows]
        places = {row: place for place, row in enumerate(now)}
        for place in sorted(out_of_order([places[row] for row in was if row in places])):
            game = self.was["Games"][now[place]]
            yield Difference(
                "Games", game.label, "moved", old_row=game.row, new_row=new_rows[game.row], spot=game.spot()
            )

    def of_records(self) -> list[Difference]:
        """The differences on the input sheets, including the cells that are only respelled."""
        found: list[Difference] = []
        for sheet, pairing in self._pairings.items():
            found += [each for old, new in self.pairs[sheet] for each in old.differences(new)]
            if sheet == "Games" and self.old.ledger.settings.order == self.new.ledger.settings.order:
                found += list(self._moves(found))
            for each in pairing.old:
                found.append(Difference(sheet, each.label, "removed", "", each.outline, "", each.row, -1, each.spot()))
            found += [Difference(sheet, e.label, "added", new=e.outline, new_row=e.row) for e in pairing.new]
        return found

    def differences(self) -> list[Difference]:
        """Every difference in meaning: on the input sheets, in the issues, and in the keeper's notes."""
        found = [each for each in self.of_records() if each.kind != "respelled"]
        return [*found, *compare_issues(self.old, self.new, self.people), *compare_notes(self.old, self.new)]


def _ratings_moved(old: Copy, new: Copy, people: People) -> Table:
    """Each player whose rating differs, or who is on only one list. A newcomer's change is from where he began."""
    was, now = ({line.player: line for line in copy.standings.lines} for copy in (old, new))
    pairing = Pairing(was, now)
    pairing.by(name_key)
    pairing.by(people.key)
    before = {new_name: was[name] for name, new_name in pairing.pairs}
    rows: list[tuple[Value, ...]] = []
    for player, line in now.items():
        earlier = before.get(player)
        change = line.rating - (earlier.rating if earlier else new.standings.first_rating(player))
        if not earlier or abs(change) > NOISE:
            rows.append((player, earlier and earlier.rating, line.rating, change, earlier and earlier.rank, line.rank))
    rows += [(player, was[player].rating, None, None, was[player].rank, None) for player in pairing.old]
    decimals = max(old.standings.rating_decimals, new.standings.rating_decimals)
    columns = (
        Column("Player", "name"),
        *(Column(header, "number", decimals) for header in ("Old", "New")),
        Column("Change", "change", decimals),
        *(Column(header, "number") for header in ("Old rank", "New rank")),
    )
    return Table("Ratings", "Ratings", "", columns, rows, adds_up=Sum("Old", "Change", "New"))


class Compared(NamedTuple):
    """What differs between two copies."""

    differences: list[Difference]
    #: The ratings that move. None if either copy has errors.
    ratings: Table | None
    errors: list[Problem]


def compare(old: Copy, new: Copy) -> Compared:
    """Compares two copies that have been read."""
    errors = [*old.errors, *new.errors]
    shared = [] if errors else shared_records(old, new)
    comparison = Comparison(old, new, shared, "copies" if shared else "files")
    return Compared(comparison.differences(), None if errors else _ratings_moved(old, new, comparison.people), errors)


def diff(old: Source, new: Source, overrides: Mapping[str, Cell] | None = None) -> Compared:
    """Reads and compares two copies. `overrides` are settings to use for both."""
    return compare(Copy(old.name, old, overrides), Copy(new.name, new, overrides))
