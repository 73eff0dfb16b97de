"""Which games count.

A finished game counts if its Status is blank or rated and all its players are known. One on another map counts
only where Variants is rated. Eligibility postal also asks for a Boardman number, play that was not face-to-face,
and a GM who did not play. A reversal takes back an earlier game of its name: ODD and the ladders see both, and every
other system sees neither.

A list may then be narrowed by its filters, by From and To, and by Inactive after.
"""

from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from dipxl.model.games import UNKNOWN, Game, as_set_aside
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem
from dipxl.model.settings import Settings
from dipxl.model.words import count, day, game_called, listing
from dipxl.rating.order import in_order

_BY_STATUS = {
    "playing": "it is still being played",
    "void": "its Status is void",
    "unrated": "its Status is unrated",
    "disputed": "its result is disputed",
    "variant": "it is a variant",
}
_ERRORS_OF_ONE_GAME = frozenset({"repeated games", "unclear reversals", "reversals of nothing"})


class Selection(NamedTuple):
    """A selection holds the games that a list counts, and the problems found in choosing them."""

    #: Rated games and reversals, in the order of rating.
    steps: list[Game]
    #: For the row of each reversal, the game that it takes back.
    reversed_by: dict[int, Game]
    #: Rated games that were not reversed, in order.
    games: list[Game]
    #: Regular games still being played.
    playing: list[Game]
    problems: list[Problem]
    #: How many games have errors, where Games with errors is set aside.
    set_aside: int = 0
    #: Each record that is not rated, with the reason.
    left_out: Sequence[tuple[Game, str]] = ()


def select(records: Sequence[Game], settings: Settings) -> Selection:
    problems = list(_repeats(records))
    sets_aside = settings.games_with_errors == "set aside"
    aside = {each.spot for each in problems} if sets_aside else set()
    counted, playing, variants = [], [], []
    unreadable = [name_key(game.name) for game in records if game.status == "unreadable"]
    left_out = set(unreadable)
    if settings.variants != "rated":
        variants = [game for game in records if game.map.is_variant and game.status in ("rated", "playing")]
        problems += _variants_note(variants)
        left_out.update(name_key(game.name) for game in variants)
    reasons: list[tuple[Game, str]] = []
    variant_rows = {game.row for game in variants}
    for game in records:
        if game.status == "unreadable" or game.row in variant_rows or (aside and game.spot() in aside):
            reasons.append((game, "it is on another map" if game.row in variant_rows else "its record has an error"))
            continue  # It has its line on Checks already.
        if game.is_score_alone or (game.status == "reversal" and name_key(game.name) in left_out):
            continue
        why = _BY_STATUS.get("disputed" if game.is_disputed else game.status) or _ineligible(game, settings)
        if not why:
            counted.append(game)
            continue
        problems.append(
            Problem(
                "note", game.spot(), "games left out", f"{game_called(game.name, capital=True)} is left out: {why}."
            )
        )
        reasons.append((game, why))
        if game.status == "playing" and not game.is_disputed and not _not_postal(game, settings):
            playing.append(game)
    steps = in_order(counted, settings.order)
    problems += _date_doubts(counted, steps, settings.order)
    reversed_by = _pair_reversals(steps, problems)
    gone = {game.row for game in reversed_by.values()}
    steps = [game for game in steps if game.status != "reversal" or game.row in reversed_by]
    games = [game for game in steps if game.status != "reversal" and game.row not in gone]
    if not sets_aside:
        return Selection(steps, reversed_by, games, playing, problems, 0, reasons)
    faulty = [each for each in problems if each.kind in _ERRORS_OF_ONE_GAME]
    problems = [as_set_aside(each) if each.kind in _ERRORS_OF_ONE_GAME else each for each in problems]
    return Selection(steps, reversed_by, games, playing, problems, len(unreadable) + len(faulty), reasons)


def _variants_note(variants: Sequence[Game]) -> Iterator[Problem]:
    if variants:
        maps = listing((name for name, _ in Counter(game.map.name for game in variants).most_common()), most=3)
        message = (
            f"Left out, for having other powers than the usual seven: {count(len(variants), 'game')} ({maps}). "
            "To rate such games, set Variants on Settings to rated."
        )
        yield Problem("note", variants[0].spot(), "games on other maps", message)


def _ineligible(game: Game, settings: Settings) -> str:
    if game.status == "reversal":
        return ""
    for seat in game.seats:
        for stint in seat:
            if stint.player == UNKNOWN:
                return "one of its players is unknown (?)"
    return _not_postal(game, settings)


def _not_postal(game: Game, settings: Settings) -> str:
    if settings.eligibility != "postal":
        return ""
    if not game.boardman:
        return "Eligibility is postal, and it has no Boardman number"
    if game.face_to_face:
        return "Eligibility is postal, and it was played face-to-face"
    return f"Eligibility is postal, and its GM, {game.gm}, played in it" if game.gm in game.players else ""


def _repeats(records: Sequence[Game]) -> Iterator[Problem]:
    """Yields an error for each game whose name is taken. A name serves one game, and one more per reversal."""
    spare = Counter(name_key(game.name) for game in records if game.status == "reversal")
    first: dict[tuple[str, ...], Game] = {}
    for game in records:
        if game.status in ("void", "reversal"):
            continue
        earlier = first.setdefault(game.key, game)
        if earlier is game:
            continue
        key = name_key(game.name)
        spare[key] -= 1
        if spare[key] < 0:
            message = (
                f"{game.name} is already the name of the game in {earlier.spot().cell}. "
                "Give this game a name of its own, or set the Status of one of them to void."
            )
            yield Problem("error", game.spot(), "repeated games", message)


def _pair_reversals(steps: Sequence[Game], problems: list[Problem]) -> dict[int, Game]:
    names = {name_key(game.name) for game in steps if game.status == "reversal"}
    standing: dict[str, list[Game]] = defaultdict(list)
    pairs: dict[int, Game] = {}
    for game in steps if names else ():
        earlier = standing[name_key(game.name)]
        if game.status != "reversal":
            earlier.append(game)
            continue
        # The corrected game may be rated before the reversal too. Then only the rows tell the two apart.
        meant = game.namesakes(earlier)
        if len(meant) > 1:
            meant = [each for each in meant if each.row < game.row]
        if len(meant) == 1:
            pairs[game.row] = meant[0]
            earlier.remove(meant[0])
        elif earlier:
            message = (
                f"Two games called {game.name} are rated before this reversal. Put the row of the one to reverse "
                "above it and the corrected one below it, or give the corrected one another name."
            )
            problems.append(Problem("error", game.spot(), "unclear reversals", message))
        else:
            message = (
                f"There is no rated game called {game.name} before this reversal, or it is already reversed. "
                "Check the name, and that the reversal is dated after the game; or delete this row."
            )
            problems.append(Problem("error", game.spot(), "reversals of nothing", message))
    return pairs


def _date_doubts(counted: Sequence[Game], steps: Sequence[Game], order: str) -> Iterator[Problem]:
    if order == "rows":
        dated = [(game.finished, game) for game in steps if game.finished and not game.finished_otherwise]
        for (before, above), (after, game) in pairwise(dated):
            if after < before:
                message = (
                    f"{game.name} ended on {day(after)}, before {above.name} above it, but Order is rows, "
                    "so it is rated later. Move the row, mend the date, or set Order to date."
                )
                yield Problem("warning", game.spot("Finished"), "dates out of step", message)
    for game in counted:
        if game.finished and game.finished_otherwise:
            swapped = [each._replace(finished=each.finished_otherwise or each.finished) for each in counted]
            matters = [each.row for each in in_order(swapped, order)] != [each.row for each in steps]
            effect = "the order of the games depends on it" if matters else "dipxl took the day to be first"
            message = (
                f"This date may be {day(game.finished)} or {day(game.finished_otherwise)}. No date in the "
                f"column settles which, and {effect}. Retype such dates with the month's name."
            )
            yield Problem("error" if matters else "warning", game.spot("Finished"), "unclear dates", message)
            return


def _is_in_time(game: Game, ledger: Ledger) -> bool:
    first, last = ledger.settings.from_, ledger.settings.to
    if not (first or last):
        return True
    return bool(game.finished and (first or date.min) <= game.finished <= (last or date.max))


def narrowed(whole: Selection, ledger: Ledger) -> Selection:
    """Returns the part of a selection that a list's filters, From and To leave.

    The games keep the order that they have among all the others. A reversal goes with its game.
    """
    settings = ledger.settings
    if not (ledger.excluded or settings.from_ or settings.to):
        return whole
    wanted = [game for game in whole.steps if game.status != "reversal" and game.row not in ledger.excluded]
    rows = {game.row for game in wanted if _is_in_time(game, ledger)}
    reversed_by = {row: game for row, game in whole.reversed_by.items() if game.row in rows}
    problems = list(whole.problems)
    if undated := [game for game in wanted if game.row not in rows and not game.finished]:
        which = f"the list {ledger.further}" if ledger.further else "the list"
        message = (
            f"From or To is set, so {which} leaves out {count(len(undated), 'game')} with no date: "
            f"{listing((game.name for game in undated), most=4)}. Type when each ended."
        )
        problems.append(Problem("warning", undated[0].spot("Finished"), "undated games", message))
    return whole._replace(
        steps=[game for game in whole.steps if game.row in rows or game.row in reversed_by],
        reversed_by=reversed_by,
        games=[game for game in whole.games if game.row in rows],
        playing=[game for game in whole.playing if game.row not in ledger.excluded],
        problems=problems,
    )


def _months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])) if year >= 1 else date.min


def lapsed(selection: Selection, ledger: Ledger) -> frozenset[str]:
    """Returns the players with no game on this list in the last Inactive after months. One being played counts.

    An undated game counts as ending with the one rated before it, or with the first that has a date.
    """
    settings, games = ledger.settings, selection.games
    days = [game.finished for game in games if game.finished] if settings.inactive_after else []
    if not days or not settings.inactive_after:
        return frozenset()
    today = min(filter(None, (settings.as_of, settings.to)), default=max(days))
    cutoff = _months_before(today, settings.inactive_after)
    active = set(_players(selection.playing))
    ended = days[0]
    for game in games:
        ended = game.finished or ended
        if ended >= cutoff:
            active.update(game.players)
    # Someone known only by his opening figures has been away at least since the first game.
    known = {*_players(games), *(ledger.players if min(days) < cutoff else ())}
    return frozenset(known - active)


def _players(games: Iterable[Game]) -> Iterable[str]:
    return (player for game in games for player in game.players)
