"""This module reads the Events sheet, and the Entrants of each event.

An error on either stops only the events' reports.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from dipxl.model.circuits import CIRCUIT_STANDINGS
from dipxl.model.events import (
    BEST_COUNTRIES,
    ENTRANT_FIELDS,
    EVENT_FIELDS,
    MOST_ENTRANT_ROWS,
    MOST_ENTRANTS,
    MOST_EVENTS,
    MOST_ROUNDS,
    POWER_DRAWS,
    REPLACED_SEATS,
    SEEDINGS,
    SPARES,
    TIE_BREAKS,
    TOP_BOARDS,
    Entrant,
    Rules,
    Tournaments,
)
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.report_sheets import EVENT_SHEETS
from dipxl.model.scorings import SCORING_NAMES
from dipxl.model.words import count, quoted
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import (
    Unreadable,
    choice,
    needed_text,
    number,
    number_or_none,
    plain,
    split,
    text,
    whole,
    word_key,
    yes_or_no,
)
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.applicants import read_preferences
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.roster import Roster
from dipxl.reading.sheets.settings import read_day

# The cells that hold a choice or a list.

#: Other ways to type a choice, with commas between them.
_OTHER_WORDS = {
    "best game": "best score, best round, best result, highest score, best single game, countback",
    "dropped round": "dropped, dropped rounds, dropped score",
    "last round": "final round, latest round",
    "wins": "solos, most wins",
    "tops": "board tops, most tops",
    "centres": "centers, total centres, total centers, most centres, centre count, center count, SCs",
    "best centres": "best centers, best centre count, best center count, highest centres",
    "winner first": "winner, champion",
    "as rated": "rated",
    "first": "first player, original, original player, starter",
    "last": "last player, replacement, finisher",
    "nobody": "none, neither, no one",
    "mixed": "random, lot, draw",
    "standing": "standings, by standing, score, swiss",
    "rating": "ratings, by rating",
    "preference": "preferences, by preference",
    "lot": "by lot, random",
    "double": "doubles, two boards",
    "sit out": "sit, sits out",
}
_BETWEEN = r"(?i)[;,/&>]| then | and | or "
_SPAN = r"(?i)(?:rounds? ?|r)?([0-9]{1,4})(?: ?(?:[-–]|to) ?r?([0-9]{1,4})|(\+))?"


def _one_of(choices: Sequence[str], advice: str = "") -> Callable[[Cell], str]:
    """Return a reader of a cell that holds one of the choices, or is blank."""
    return lambda cell: choice(typed, choices, _OTHER_WORDS, advice) if (typed := needed_text(cell)) else ""


def _several(cell: Cell, choices: Sequence[str]) -> tuple[str, ...]:
    """Return the choices that a cell lists, in its order."""
    typed = needed_text(cell)
    if word_key(typed) in ("no", "none"):
        return ()
    return tuple(choice(part.strip(), choices, _OTHER_WORDS) for part in re.split(_BETWEEN, typed) if part.strip())


read_scoring = _one_of(SCORING_NAMES, "Type a scoring's name, such as sum of squares, Carnage or typed.")
_read_replaced_seat = _one_of(REPLACED_SEATS)


def _read_scorings(cell: Cell) -> tuple[str, ...]:
    return tuple(map(read_scoring, split(cell)))


def _read_tie_breaks(cell: Cell) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_several(cell, TIE_BREAKS)))


def _read_seedings(cell: Cell) -> tuple[str, ...]:
    return _several(cell, SEEDINGS)


def _read_spare(cell: Cell) -> tuple[str, ...]:
    return SPARES if word_key(cell) in ("either", "both") else _several(cell, SPARES)


def _read_top_board(cell: Cell) -> str:
    try:
        return "yes" if yes_or_no(cell) else "no"
    except Unreadable:
        return choice(needed_text(cell), TOP_BOARDS, _OTHER_WORDS)


def _read_count(cell: Cell) -> int | None:
    """Return a whole number from 1 up, or None for a blank or the word all."""
    return None if word_key(cell) == "all" else whole(cell, 1)


def _read_round_count(cell: Cell) -> int | None:
    rounds = whole(cell, 1)
    if rounds and rounds > MOST_ROUNDS:
        raise Unreadable(f"Found {rounds:,}. An event may have up to {MOST_ROUNDS} rounds.")
    return rounds


def _weight(typed: str) -> float | None:
    """Return the weight that is typed as `1.5`, `150%` or `2/3`, or None for anything else."""
    above, line, below = typed.removesuffix("%").partition("/")
    weight, divisor = number_or_none(above), number_or_none(below) if line else 1
    if weight is None or not divisor or min(weight, divisor) < 0:
        return None
    return weight / divisor / (100 if typed.endswith("%") else 1)


def _read_weights(cell: Cell) -> tuple[float, ...]:
    """Read weights such as `1; 1; 1.5`, `2/3, 1` or `100%; 150%`. Between semicolons, a comma is a decimal comma."""
    typed = needed_text(cell)
    advice = f"Found {quoted(typed)}. Type a weight of 0 or more for each round, with ; between them, as 1; 1; 1.5."
    if ";" in typed:
        parts = typed.split(";")
    elif isinstance(cell, date) or re.fullmatch(r"[0-9]+,[0-9]+", typed):
        raise Unreadable(advice)
    else:
        parts = typed.replace(",", " ").split()
    if parts and not parts[-1].strip():
        parts.pop()
    weights = []
    for part in map(str.strip, parts):
        weight = _weight(part)
        if weight is None:
            raise Unreadable(advice)
        weights.append(weight)
    return tuple(weights)


def _read_rounds(cell: Cell, last: int | None) -> frozenset[int] | None:
    """Read an entrant's rounds, such as `2; 3`, `2-4`, `2+` or `none`. A blank means every round, and gives None."""
    typed = plain(cell)
    if typed.lower() in ("", "all"):
        return None
    if typed.lower() in ("none", "-", "0"):
        return frozenset()
    if isinstance(cell, date):
        raise Unreadable("Excel has made a date of these rounds. Type them with ; between them, as 2; 3.")
    rounds: set[int] = set()
    last = last or MOST_ROUNDS
    for part in filter(str.strip, re.split(r"[;,/&]| and |(?<=[0-9]) (?=[0-9])", needed_text(cell))):
        span = re.fullmatch(_SPAN, part.strip().removesuffix(".0"))
        if not span:
            raise Unreadable(
                f"Found {quoted(typed)}. Type the numbers of his rounds, as 2; 3, or leave it blank for all."
            )
        start, end = int(span[1]), last if span[3] else int(span[2] or span[1])
        if not 1 <= start <= end <= last:
            raise Unreadable(f"Found {quoted(typed)}, but the rounds go from 1 to {last}. Type his rounds, as 1; 2.")
        rounds.update(range(start, end + 1))
    return frozenset(rounds)


def _read_circuit_weight(cell: Cell) -> float:
    weight = _weight(typed) if (typed := needed_text(cell)) else 1
    if weight is None:
        raise Unreadable(
            f"Found {quoted(typed)}. Type one weight of 0 or more. Those of rounds go under Round weights."
        )
    return weight


def _read_must_count(cell: Cell, last: int | None) -> frozenset[int]:
    """Read the rounds that cannot be dropped: their numbers, or `last`."""
    if last and word_key(cell) in ("last", "lastround", "final"):
        return frozenset({last})
    try:
        rounds = _read_rounds(cell, last)
    except Unreadable:
        rounds = None
    if rounds is None and needed_text(cell):
        highest = f", from 1 to {last}" if last else ""
        raise Unreadable(f"Found {quoted(text(cell))}. Type the numbers of rounds{highest}, with ; between them.")
    return rounds or frozenset()


# The Entrants sheet.

#: Finding the nearest name is slow, so only the first few unlisted events get a hint.
_MOST_HINTS = 20


def _entrant(sheet: Sheet, at: int, row: Sequence[Cell], player: str, rules: Rules) -> Entrant:
    team = sheet.value(at, row, "Team", plain) or ""
    handicap = sheet.value(at, row, "Handicap", number)
    return Entrant(
        player=player,
        spot=Spot(sheet.name, at, sheet.columns["Player"]),
        rounds=sheet.value(at, row, "Rounds", lambda cell: _read_rounds(cell, rules.rounds)),
        team="" if team.lower() in ("-", "none") else team,
        preferences=sheet.value(at, row, "Preferences", read_preferences) or (),
        keep_apart=frozenset(sheet.value(at, row, "Keep apart", split) or ()) - {"-"},
        spare=sheet.value(at, row, "Spare", _read_spare) or (),
        is_ranked=sheet.value(at, row, "Ranked", yes_or_no) is not False,
        handicap=handicap or 0,
    )


def _with_tags(sheet: Sheet, entrants: Mapping[str, Entrant], roster: Roster) -> tuple[Entrant, ...]:
    """Return the entrants with their Keep apart tags as keys.

    Naming another entrant gives the two of them a tag of their own.
    """
    tags: dict[str, set[str]] = {player: set() for player in entrants}
    for player, entrant in entrants.items():
        for tag in entrant.keep_apart:
            names = [roster.shown(part.strip()) for part in tag.split(",")]
            others = [roster.shown(tag)] if roster.shown(tag) in entrants else names
            if all(other in entrants for other in others):
                for other in set(others) - {player}:
                    pair = ";".join(sorted((player, other)))
                    tags[player].add(pair)
                    tags[other].add(pair)
            tags[player].add(name_key(tag))
    holders: dict[str, int] = {}
    for tag in (tag for his in tags.values() for tag in his):
        holders[tag] = holders.get(tag, 0) + 1
    for player, entrant in entrants.items():
        if entrant.keep_apart and all(holders[tag] == 1 for tag in tags[player]):
            message = (
                f"{quoted(min(entrant.keep_apart))} keeps {player} from nobody: no other entrant has that tag or that "
                "name. Type the same tag in both rows, or clear it."
            )
            sheet.report("warning", entrant.spot.row, "Keep apart", "tags that nobody shares", message)
    return tuple(each._replace(keep_apart=frozenset(tags[player])) for player, each in entrants.items())


def _report_unlisted(sheet: Sheet, unlisted: Mapping[str, int], events: Mapping[str, Rules]) -> None:
    for turn, (event, at) in enumerate(unlisted.items()):
        hint = did_you_mean(event, [rules.name for rules in events.values()]) if turn < _MOST_HINTS else ""
        message = (
            f"{quoted(event)} is not on Events, so its entrants are not read.{hint} Mend the name, or list it there."
        )
        sheet.report("warning", at, "Event", "entrants of no event", message)


def _read_entrants(sheet: Sheet, events: Mapping[str, Rules], roster: Roster) -> dict[str, tuple[Entrant, ...]]:
    """Return each event's entrants in row order, by the key of the event's name."""
    found: dict[str, dict[str, Entrant]] = {key: {} for key in events}
    unlisted: dict[str, int] = {}
    if sum(map(bool, sheet.grid.rows)) > MOST_ENTRANT_ROWS:
        message = f"There are more than {MOST_ENTRANT_ROWS:,} rows, which is dipxl's limit. Take old events' rows off."
        sheet.report("error", sheet.top, "Player", "too many entrants", message)
        return dict.fromkeys(events, ())
    for at, row in sheet.rows():
        if sheet.passes_over(at, row, "an entrant"):
            continue
        event, typed = (sheet.value(at, row, header, needed_text) for header in ("Event", "Player"))
        if event is None or not typed:
            if typed == "" and any(text(row[column]) for name, column in sheet.columns.items() if name != "Event"):
                message = "This row has no Player, so it is not read. Type the entrant's name, or clear the row."
                sheet.report("warning", at, "Player", "rows with no player", message)
            continue
        if not event and len(events) > 1:
            sheet.report("error", at, "Event", "entrants of no event", f"Type which event {typed} has entered.")
            continue
        key = name_key(event) or next(iter(events))
        if key not in events:
            unlisted.setdefault(event, at)
            continue
        if len(found[key]) >= MOST_ENTRANTS:
            message = f"{events[key].name} has more than {MOST_ENTRANTS} entrants, which is dipxl's limit. Split it."
            sheet.report("error", at, "Player", "too many entrants", message)
            break
        player = roster.meet(typed, Spot(sheet.name, at, sheet.columns["Player"]))
        if player in found[key]:
            message = (
                f"{player} has already entered {events[key].name}, in {found[key][player].spot.cell}. Keep one of "
                "the two rows. For two boards in a round, type double under Spare."
            )
            sheet.report("error", at, "Player", "repeated entrants", message)
        else:
            found[key][player] = _entrant(sheet, at, row, player, events[key])
    _report_unlisted(sheet, unlisted, events)
    return {key: _with_tags(sheet, entrants, roster) for key, entrants in found.items()}


# The Events sheet.

#: An error in one of these columns stops only the seating.
_FOR_SEATING = {"Events": ("Seeding", "Powers"), "Entrants": ("Rounds", "Preferences", "Keep apart", "Spare")}
#: And one in these stops only the circuits.
_FOR_CIRCUITS = ("Players", "Weight", "World championship")


def _is_ours(sheet: Sheet, has_circuits: bool) -> bool:
    """Return True if a sheet called Events is for dipxl.

    A keeper's own calendar may well have an Event column, and even Rounds, among others of his own. Finished
    and Players say nothing, unless the workbook has circuits.
    """
    others = [word_key(sheet.headers[column]) for column in sheet.keepers_headers]
    telling = [name for name in sheet.columns if has_circuits or name not in ("Finished", *_FOR_CIRCUITS)]
    is_all_ours = len(telling) > 1 and set(others) <= {"", "notes"}
    is_for_circuits = has_circuits and not sheet.columns.keys().isdisjoint(("Finished", *_FOR_CIRCUITS))
    return "Event" in telling and ("Scoring" in telling or len(telling) > 2 or is_all_ours or is_for_circuits)


def _with_stops(sheet: Sheet, usual_name: str) -> list[Problem]:
    """Return the sheet's problems, each marked with the reports that it stops."""
    stops = dict.fromkeys(map(sheet.columns.get, _FOR_SEATING[usual_name]), "Next Round")
    stops |= dict.fromkeys(map(sheet.columns.get, _FOR_CIRCUITS), CIRCUIT_STANDINGS)
    return [
        each._replace(stops=stops.get(each.spot.column if each.spot else -1, EVENT_SHEETS)) for each in sheet.problems
    ]


def _rules(sheet: Sheet, at: int, row: Sequence[Cell], name: str) -> Rules:
    scorings = sheet.value(at, row, "Scoring", _read_scorings) or ("",)
    rounds = sheet.value(at, row, "Rounds", _read_round_count)
    weight = sheet.value(at, row, "Weight", _read_circuit_weight)
    return Rules(
        name=name,
        scoring=scorings[-1],
        scorings=scorings if len(set(scorings)) > 1 else (),
        spot=Spot(sheet.name, at, sheet.columns["Event"]),
        rounds=rounds,
        best_rounds=sheet.value(at, row, "Best rounds", _read_count),
        weights=sheet.value(at, row, "Round weights", _read_weights) or (),
        tie_breaks=sheet.value(at, row, "Tie-break", _read_tie_breaks) or (),
        top_board=sheet.value(at, row, "Top board", _read_top_board) or "no",
        team_size=sheet.value(at, row, "Team size counted", _read_count),
        replaced_seat=sheet.value(at, row, "Replaced seat", _read_replaced_seat) or "as rated",
        seedings=sheet.value(at, row, "Seeding", _read_seedings) or (),
        powers_by=sheet.value(at, row, "Powers", _one_of(POWER_DRAWS)) or "preference",
        best_games=sheet.value(at, row, "Best games", _read_count),
        must_count=sheet.value(at, row, "Must count", lambda cell: _read_must_count(cell, rounds)) or frozenset(),
        sitting_out=sheet.value(at, row, "Sitting out", number),
        best_country_by=sheet.value(at, row, "Best country by", _one_of(BEST_COUNTRIES)) or "score",
        finished=sheet.value(at, row, "Finished", lambda cell: read_day(cell, sheet.grid.date1904)),
        ranked_players=sheet.value(at, row, "Players", _read_count),
        circuit_weight=1 if weight is None else weight,
        is_world_championship=bool(sheet.value(at, row, "World championship", yes_or_no)),
    )


def _contradictions(rules: Rules) -> dict[str, str]:
    """Return a message for each clash between the cells of one row, by the header of the cell to mend."""
    found = {}
    if rules.rounds is None:
        if rules.top_board != "no":
            found["Top board"] = "A top board is in the last round. Type how many rounds there are, under Rounds."
    else:
        has = f"{rules.name} has {count(rules.rounds, 'round')}"
        if rules.best_rounds and rules.best_rounds > rules.rounds:
            found["Best rounds"] = f"{has}, so {rules.best_rounds:,} cannot count. Type fewer, or leave it blank."
        if len(rules.weights) not in (0, rules.rounds):
            found["Round weights"] = f"{has}, and {count(len(rules.weights), 'weight')}. Type one for each round."
        if len(rules.scorings) not in (0, rules.rounds):
            found["Scoring"] = f"{has}, and {count(len(rules.scorings), 'scoring')}. Type one, or one for each round."
        if len(rules.seedings) not in (0, 1, rules.rounds):
            found["Seeding"] = f"{has}. Type one word for them all, or one for each, as mixed; standing."
    if (best := rules.best_games or rules.best_rounds) and len(rules.must_count) > best:
        found["Must count"] = f"Only the best {best:,} count, so {len(rules.must_count)} rounds cannot. Type fewer."
    if len(rules.seedings) > 1 and rules.seedings[0] == "standing":
        found["Seeding"] = "Round 1 has no standing to go by. Begin with mixed or rating."
    return found


def _read_rows(sheet: Sheet) -> dict[str, Rules]:
    events: dict[str, Rules] = {}
    for at, row in sheet.rows():
        if sheet.passes_over(at, row, "an event"):
            continue
        name = sheet.name_of(at, row, "Event", "event", "rows with no event")
        if not name:
            continue
        if len(events) >= MOST_EVENTS:
            message = f"There are more than {MOST_EVENTS:,} events, which is dipxl's limit. Take the oldest off."
            sheet.report("error", at, "Event", "too many events", message)
            break
        before = len(sheet.problems)
        rules = _rules(sheet, at, row, name)
        if len(sheet.problems) == before:
            for header, message in _contradictions(rules).items():
                sheet.report("error", at, header, "unclear events", message)
        if rules.best_games and rules.best_rounds:
            message = f"{name} goes by its Best games, so Best rounds changes nothing. Clear one of the two."
            sheet.report("note", at, "Best rounds", "unclear events", message)
        first = events.setdefault(name_key(name), rules)
        if first is not rules and first.spot:
            message = f"{name} is already listed, in {first.spot.cell}. Keep one row, or give this event another name."
            sheet.report("error", at, "Event", "repeated events", message)
    return events


def read_events(
    grids: Mapping[str, Grid], roster: Roster, problems: list[Problem], hints: Hints, has_circuits: bool
) -> Tournaments:
    """Read Events and Entrants, if the workbook has them.

    A sheet without our headers is the keeper's own, and so is Entrants until an event is listed.
    """
    if "Events" not in grids:
        return Tournaments()
    sheet = Sheet(grids["Events"], EVENT_FIELDS, [], stated=hints.stated_for("Events"))
    if not _is_ours(sheet, has_circuits):
        return Tournaments()
    events = _read_rows(sheet)
    problems += _with_stops(sheet, "Events")
    if events and "Entrants" in grids:
        sheet = Sheet(grids["Entrants"], ENTRANT_FIELDS, [], stated=hints.stated_for("Entrants"))
        if {"Event", "Player"} <= sheet.columns.keys():
            entrants = _read_entrants(sheet, events, roster)
            events = {key: rules._replace(entrants=entrants[key]) for key, rules in events.items()}
            problems += _with_stops(sheet, "Entrants")
    return Tournaments(events)
