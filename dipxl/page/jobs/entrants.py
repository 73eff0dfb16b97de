"""The Entrants tab of an event: a pasted list of names, the roll call for each round, and each entrant's form."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from dipxl.events.attendance import rounds_in_words
from dipxl.events.draw.field import field_of
from dipxl.events.event import Event
from dipxl.events.slips import edit_between
from dipxl.model.edits import Edit
from dipxl.model.events import MOST_ROUNDS, SPARES, Entrant
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Refusal
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import count, listing
from dipxl.page.desk import Desk
from dipxl.page.jobs.events import listed
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.pasted_entrants import pasted_entrants
from dipxl.page.preview import keep_if_sound
from dipxl.page.rows import FormSheet, Question, Texts, question

_SPARE_CHOICES = (*SPARES, "either")
_FIELDS = [
    field._replace(choices=_SPARE_CHOICES) if field.name == "Spare" else field
    for field in INPUT_SHEETS["Entrants"].fields
    if field.name != "Event"
]
_MOST_ROUNDS_SHOWN = 6
_MOST_NAMED = 3


class ShownEntrant(TypedDict):
    """An entrant's line in the roll call."""

    row: int
    player: str
    #: Whether he plays, for each of the rounds that are shown.
    is_in: list[bool]
    spare: str
    #: His team, preferences and the like, in one line.
    details: str
    texts: Texts
    #: What to ask before he is taken off. Blank if he has not played.
    warning: str


class HeadCount(TypedDict):
    """How many players and boards a round has, in words, or why it cannot be seated."""

    text: str
    is_enough: bool


class EntrantsView(TypedDict):
    """What the Entrants tab shows."""

    questions: list[Question]
    #: The choices under Spare.
    spares: Sequence[str]
    #: The rounds that the roll call has a column for.
    rounds: list[int]
    #: The round that someone who arrives now is in time for.
    at_hand: int
    head_count: HeadCount | None
    entrants: list[ShownEntrant]


def _sheet(desk: Desk) -> FormSheet:
    return FormSheet(desk.ledger, "Entrants")


def _round_at_hand(event: Event) -> int:
    """The round that someone who arrives now is in time for: the latest until it has a result."""
    latest = event.latest_round
    if latest and (all(board.is_out for board in event.rounds[latest]) or not event.has_rounds_left):
        return latest
    return latest + 1


def _head_count(event: Event, number: int) -> HeadCount:
    try:
        field = field_of(event.rules.entrants, number, Counter())
    except Refusal as why:
        return {"text": why.in_browser, "is_enough": False}
    present = sum(each.is_in(number) for each in event.rules.entrants)
    said = f"Round {number} has {count(present, 'player')}, on {count(len(field.seats) // len(POWERS), 'board')}"
    if field.doubling:
        said += f", with {len(field.doubling)} playing two"
    if field.sitting_out:
        said += f", with {len(field.sitting_out)} sitting out"
    return {"text": f"{said}.", "is_enough": True}


def _rounds_played(event: Event, player: str) -> set[int] | None:
    """The rounds in which an entrant has a result, or None if he has no result at all."""
    rounds = {each.round for each in event.boards if not each.is_out and player in each.game.players}
    rounds.update(event.byes.get(player, ()))
    return {number for number in rounds if number} if rounds else None


def _leaving(event: Event, entrant: Entrant) -> str:
    if _rounds_played(event, entrant.player) is None:
        return ""
    team = f", and {entrant.team} keeps his points" if entrant.team else ""
    return f"{entrant.player} has played. His results stay{team}. He stays on this list, and misses the rounds to come."


def show(desk: Desk, name: str) -> EntrantsView:
    event, rows = listed(desk, name), _sheet(desk)
    now = _round_at_hand(event)
    last = min(event.rules.rounds or now + 1, max(now + 2, _MOST_ROUNDS_SHOWN), MOST_ROUNDS)
    numbers = range(max(1, last - _MOST_ROUNDS_SHOWN + 1), last + 1)
    teams = sorted({each.team for each in event.rules.entrants} - {""})
    entrants: list[ShownEntrant] = []
    for each in event.rules.entrants:
        texts = rows.texts(each.spot.row)
        told = [
            f"{header}: {texts[header]}"
            for header in ("Team", "Preferences", "Keep apart", "Handicap")
            if texts.get(header)
        ]
        entrants.append(
            {
                "row": each.spot.row,
                "player": each.player,
                "is_in": [each.is_in(number) for number in numbers],
                "spare": "either" if each.spare[1:] else "".join(each.spare),
                "details": " · ".join(told if each.is_ranked else [*told, "Unranked"]),
                "texts": texts,
                "warning": _leaving(event, each),
            }
        )
    return {
        "questions": [question(field, not field.is_new, teams if field.name == "Team" else ()) for field in _FIELDS],
        "spares": _SPARE_CHOICES,
        "rounds": list(numbers),
        "at_hand": now,
        "head_count": _head_count(event, now) if entrants and not event.is_over else None,
        "entrants": entrants,
    }


def add(desk: Desk, name: str, text: str, first_round: int) -> str:
    """Enter the players in pasted text, from a round onwards. One who is entered already takes any new details."""
    event, rows = listed(desk, name), _sheet(desk)
    rows.refuse_if_keepers(is_read=rows.has_key)
    usual = desk.ledger.alias_keys
    known: dict[str, int | None] = {name_key(each.player): each.spot.row for each in event.rules.entrants}
    new, again, changed, told = [], [], dict[int, dict[str, str]](), dict[str, str]()
    for texts in pasted_entrants(text, _FIELDS):
        key = usual.get(name_key(texts["Player"]), name_key(texts["Player"]))
        said = {header: each for header, each in texts.items() if each and header != "Player"}
        told |= said
        if key not in known:
            known[key], late = None, f"{first_round}+" if first_round > 1 else ""
            new.append({"Event": event.name, **texts, "Rounds": texts.get("Rounds") or late})
        elif (row := known[key]) is not None and not said.items() <= rows.texts(row).items():
            changed[row] = said
        else:
            again.append(texts["Player"])
    notes = [f"Already entered: {listing(again)}."] if again else []
    if not new and not changed:
        raise Refusal(notes[0] if notes else "Type the entrants' names, one on each line.")
    entered = listing(each["Player"] for each in new) if len(new) <= _MOST_NAMED else count(len(new), "player")
    steps = [f"entered {entered}"] if new else []
    steps += [f"changed the entry of {count(len(changed), 'player')}"] if changed else []
    step = " and ".join(steps)
    edits = [*rows.claimed(told), *(rows.changed(row, said) for row, said in changed.items()), rows.added(new)]
    return keep_if_sound(desk, with_sheets(desk, ("Entrants",), edits), step[0].upper() + step[1:], notes)


def _entrant(event: Event, row: int) -> Entrant:
    for each in event.rules.entrants:
        if each.spot.row == row:
            return each
    raise Refusal(f"That player is no longer entered in {event.name}.")


def set_present(desk: Desk, name: str, row: int, number: int, is_in: bool) -> str:
    """Say whether the entrant in a row plays in the round of that number."""
    event = listed(desk, name)
    entrant, last = _entrant(event, row), event.rules.rounds
    rounds = {each for each in range(1, (last or MOST_ROUNDS) + 1) if entrant.is_in(each)} - {number}
    typed = rounds_in_words(rounds | {number} if is_in else rounds, last)
    step = f"{entrant.player} {'plays in' if is_in else 'misses'} round {number}"
    desk.edit([_sheet(desk).changed(row, {"Rounds": typed})], step)
    return step


def set_spare(desk: Desk, name: str, row: int, spare: str) -> str:
    step = f"Spare for {_entrant(listed(desk, name), row).player}: {spare or 'no'}"
    desk.edit([_sheet(desk).changed(row, {"Spare": spare})], step)
    return step


def _respelling(event: Event, old: str, new: str) -> Iterator[Edit]:
    for game in event.games:
        if old in game.players:
            seats = (tuple(each._replace(player=new) if each.player == old else each for each in s) for s in game.seats)
            yield edit_between(game, game._replace(seats=tuple(seats)))


def change(desk: Desk, name: str, row: int, texts: Texts) -> str:
    """Save an entrant's form. A new spelling of his name is typed on his boards in this event too."""
    event, rows, player = listed(desk, name), _sheet(desk), texts["Player"].strip()
    if not player:
        raise Refusal("The entrant needs a name.")
    edits = [*rows.claimed(texts), rows.changed(row, texts)]
    if player != rows.texts(row)["Player"]:
        edits += _respelling(event, _entrant(event, row).player, player)
    return keep_if_sound(desk, desk.typed(edits), f"Changed the entry of {player}")


def remove(desk: Desk, name: str, row: int) -> str:
    """Take an entrant off. One who has played keeps his row, with his team and handicap, and loses his later rounds."""
    event = listed(desk, name)
    player = _entrant(event, row).player
    if (played := _rounds_played(event, player)) is None:
        step, edits = f"Took {player} off the entrants", _sheet(desk).cleared(row)
    else:
        step = f"{player} has left, and keeps his results"
        edits = [_sheet(desk).changed(row, {"Rounds": "; ".join(map(str, sorted(played))) or "none"})]
    desk.edit(edits, step)
    return step
