"""What has been corrected since an issue, and what that did to each rating.

The published games are rated again as they stand today, without the new ones. What that does to a published rating is
from corrections, and the rest of a player's change is from new games. The corrected games are then put back as they
were published, one at a time, to find what each one did.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from dipxl.model.entries import entry, new_places
from dipxl.model.games import Game, Origin, Stint
from dipxl.model.ledger import Entry, Issue, Ruling
from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import game_key
from dipxl.model.rounding import shown_change
from dipxl.model.settings import Settings, rules_of
from dipxl.model.words import listing
from dipxl.rating import issues
from dipxl.rating.ranks import NOISE
from dipxl.rating.selection import Selection
from dipxl.rating.standings import Standings

#: Each game's own effect costs a rating of the whole list. Any more than this are counted together.
_MOST_TRACED = 20
_TOGETHER = "several corrections together"


class Correction(NamedTuple):
    """A ruling, with what it did to each rating that it moved."""

    ruling: Ruling
    effects: Mapping[str, float]
    #: What a player's page says that the change is from, such as `the correction of J114`.
    cause: str


class _Altered(NamedTuple):
    """Something that is not as it was published."""

    ruling: Ruling
    cause: str
    #: The row of the step that was not so then, if there is one.
    row: int | None = None
    #: The game as it was, if there was one, and the row of the step that it followed.
    was: Game | None = None
    after_row: int | None = None

    @property
    def can_be_undone(self) -> bool:
        return self.row is not None or self.was is not None


def _sharers(each: Entry, map_: Map) -> tuple[int, ...]:
    """Returns who shared in a published game. Empty if its Result cannot be read on this map."""
    parts = each.result.split("/")
    found = tuple(at for at in range(len(map_.powers)) if map_.short((at,)) in parts)
    is_read = len(each.rated) == len(map_.powers) and map_.short(found) == each.result
    return found if is_read and all(each.rated[at] for at in found) else ()


def _as_published(each: Entry, game: Game) -> Game | None:
    if not (sharers := _sharers(each, game.map)):
        return None
    seats = zip(game.seats, game.rated, each.rated, strict=True)
    was = tuple(seat if now == old else (Stint(old),) if old else () for seat, now, old in seats)
    return game._replace(seats=was, rated=each.rated, sharers=sharers)


def _outcome(each: Entry, map_: Map) -> str:
    sharers = _sharers(each, map_)
    names = [each.powers[at] if map_.has_powers else each.rated[at] for at in sharers] or each.result.split("/")
    return f"a win for {names[0]}" if len(names) == 1 else f"a draw among {listing(names)}"


def _in_words(one: Entry, other: Entry, map_: Map) -> str:
    """Returns what one record of a game says, where another differs from it."""
    said = [_outcome(one, map_)] if one.result != other.result else []
    if len(one.rated) != len(other.rated):
        return listing([*said, f"on a map of {len(one.rated)} powers"])
    rated = [
        f"{his or 'nobody'} as {power}" if map_.has_powers else his or "nobody"
        for power, his, theirs in zip(one.powers, one.rated, other.rated, strict=True)
        if his != theirs
    ]
    if said and rated:
        return f"{said[0]} (rated with {listing(rated)})"
    return f"rated with {listing(rated)}" if rated else listing(said)


class Corrections:
    """The corrections between an issue and a list as it stands."""

    def __init__(self, standings: Standings, was: Issue) -> None:
        self._standings, self._was, self._selection = standings, was, standings.selection
        self._now = issues.today(standings)
        self._changes = issues.game_changes(was, self._now)
        self._published = {line.player: line.rating for line in was.lines}
        steps, reversed_by = self._selection.steps, self._selection.reversed_by
        added = {steps[at].row for at in self._changes.added}
        #: The reversals of published games. They are corrections, and every other added step is new.
        self._reversals = {row for row in added if row in reversed_by and reversed_by[row].row not in added}
        self._new_rows = added - self._reversals

    def _rated(self, steps: Sequence[Game]) -> Mapping[str, float]:
        ledger, by_row = self._standings.ledger, {game.row: game for game in steps}
        reversed_by = {row: game for row, game in self._selection.reversed_by.items() if row in by_row}
        gone = {game.row for game in reversed_by.values()}
        games = [game for game in steps if game.sharers and game.row not in gone]
        unfiltered = ledger._replace(excluded=frozenset(), settings=ledger.settings._replace(from_=None, to=None))
        return Standings(unfiltered, Selection(list(steps), reversed_by, games, [], [])).ratings

    @cached_property
    def _old_steps(self) -> list[Game]:
        return [game for game in self._selection.steps if game.row not in self._new_rows]

    @cached_property
    def _without_new_games(self) -> Mapping[str, float]:
        """The ratings from the published games alone. If the new ones all come last, History has them already."""
        ratings, history = dict(self._standings.ratings), self._standings.history
        first = next((at for at, each in enumerate(history) if each.game.row in self._new_rows), len(history))
        for scored in reversed(history[first:]):
            if scored.game.row not in self._new_rows:
                return self._rated(self._old_steps)
            ratings.update(zip(scored.players, scored.before, strict=True))
        return ratings

    @cached_property
    def _hidden(self) -> set[str]:
        """Those who had played but were not listed, so that the issue has no rating to compare with."""
        return {player for each in self._was.entries for player in each.rated} - self._published.keys()

    def _moves(
        self, before: Mapping[str, float], after: Mapping[str, float], is_exact: bool = False
    ) -> dict[str, float]:
        """Returns each change between two sets of ratings: exactly, or else between the figures that are shown."""
        first, decimals, moves = self._standings.first_rating, self._standings.rating_decimals, {}
        for player in dict.fromkeys((*before, *after)):
            was, now = (each[player] if player in each else first(player) for each in (before, after))
            change = now - was if is_exact else shown_change(was, now, decimals)
            if abs(change) > NOISE and player not in self._hidden:
                moves[player] = change
        return moves

    @cached_property
    def totals(self) -> Mapping[str, float]:
        """How far corrections have moved each rating that they have moved."""
        return self._moves(self._published, self._without_new_games, self._standings.settings.system == "ODD")

    def _reason(self, name: str, row: int | None = None) -> str:
        ledger = self._standings.ledger
        rows = (game.row for game in ledger.games if game_key(game.name) == game_key(name))
        found = (
            [ledger.reasons[each] for each in (rows if row is None else [row]) if each in ledger.reasons]
            if ledger.reasons
            else []
        )
        return found[-1] if found else ""

    def _altered_games(self) -> Iterator[_Altered]:
        steps, entries = self._selection.steps, self._was.entries
        for was, place in self._changes.edited:
            game, now = steps[place], self._now.entries[place]
            words = _in_words(was, now, game.map), _in_words(now, was, game.map)
            ruling, old = Ruling(game.name, *words, reason=self._reason(game.name, game.row)), _as_published(was, game)
            yield _Altered(ruling, f"the correction of {game.name}", game.row if old else None, old)
        for game in (game for game in steps if game.row in self._reversals):
            original = self._selection.reversed_by[game.row]
            ruling = Ruling(game.name, _outcome(entry(original), original.map), "reversed", 0, self._reason(game.name))
            yield _Altered(ruling, f"the reversal of {game.name}", game.row)
        places, after_row = new_places(entries, self._now.entries) if self._changes.removed else {}, None
        disputed = {game_key(game.name) for game in self._standings.ledger.games if game.is_disputed}
        for at, was in enumerate(entries if self._changes.removed else ()):
            if at in places:
                after_row = steps[places[at]].row
            elif was.result == "reversal":
                ruling = Ruling(was.name, "reversed", "rated again", reason=self._reason(was.name))
                yield _Altered(ruling, f"the correction of {was.name}")
            else:
                fate = "held back while it is disputed" if game_key(was.name) in disputed else "not rated"
                ruling = Ruling(was.name, _outcome(was, STANDARD), fate, reason=self._reason(was.name))
                blank = Game(was.name, "rated", -1 - at, Origin("", {}, {}))
                old = _as_published(was, blank) if was.powers == STANDARD.powers else None
                yield _Altered(ruling, f"the correction of {was.name}", None, old, after_row)
                after_row = blank.row if old else after_row
        for game in (steps[place] for place in self._changes.moved):
            words = "rated at one place in the order", "rated at another"
            yield _Altered(
                Ruling(game.name, *words, reason=self._reason(game.name, game.row)), f"the moving of {game.name}"
            )

    def _altered_settings(self) -> Iterator[_Altered]:
        """Yields each setting that has changed. An issue from before these were recorded has none to compare."""
        usual = rules_of(Settings())
        was, now = usual | dict(self._was.rules), usual | dict(self._now.rules)
        for name in usual if self._was.rules else ():
            if was[name] != now[name]:
                ruling = Ruling(f"The setting {name}", was[name] or "blank", now[name] or "blank")
                yield _Altered(ruling, f"the change of {name}")

    @staticmethod
    def _undone(steps: list[Game], altered: _Altered) -> list[Game]:
        if altered.row is not None:
            return [each for game in steps if (each := altered.was if game.row == altered.row else game)]
        place = next((at + 1 for at, game in enumerate(steps) if game.row == altered.after_row), 0)
        return [*steps[:place], *filter(None, [altered.was]), *steps[place:]]

    def each(self) -> list[Correction]:
        """Returns every correction. A player's effects add up to his total."""
        altered = [*self._altered_games(), *self._altered_settings()]
        traced = [each for each in altered if each.can_be_undone][:_MOST_TRACED]
        rest = [each for each in altered if each not in traced]
        found, steps, ratings = [], self._old_steps, self._without_new_games
        for each in traced:
            steps = self._undone(steps, each)
            # A game that is gone has lost its date and its press, so under some systems it can only nearly be put back.
            is_last = each is traced[-1] and not rest and self._standings.settings.system == "Skill"
            before = self._published if is_last else self._rated(steps)
            found.append(Correction(each.ruling, self._moves(before, ratings), each.cause))
            ratings = before
        left = self._moves(self._published, ratings)
        if left and not rest:
            what = "Opening figures, or who is who" if self._was.rules else "Settings, opening figures, or who is who"
            rest = [_Altered(Ruling(what, "", "changed"), "a change to the list's records")]
        found = [each._replace(ruling=each.ruling._replace(moved=len(each.effects))) for each in found]
        for at, each in enumerate(rest):
            ruling = each.ruling._replace(moved=len(left), is_alone=len(rest) == 1)
            found.append(Correction(ruling, {} if at else left, each.cause if ruling.is_alone else _TOGETHER))
        return found


def corrections(standings: Standings) -> list[Correction]:
    """Returns the corrections that a list's bulletin has: those since the issue that its changes are counted from.

    Once an issue is published, its reasons are those that were frozen with it.
    """
    earlier, system = standings.ledger.issues, standings.settings.system
    if earlier and earlier[-1].system != system:
        return [Correction(Ruling("The setting System", earlier[-1].system, system, len(standings.ratings)), {}, "")]
    compared = issues.comparison(standings)
    if not compared:
        return []
    found = Corrections(standings, compared.was).each()
    frozen = {} if compared.is_today else {each.subject: each.reason for each in compared.now.rulings}
    return [
        each._replace(ruling=each.ruling._replace(reason=frozen.get(each.ruling.subject) or each.ruling.reason))
        for each in found
    ]
