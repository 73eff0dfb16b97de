"""The Tournament screen: an event's rules, its tables, and what is printed, projected or published of it.

Here and in `entrants`, `rounds` and `slips`, a job's argument `name` is the name of the event.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, TypedDict

from dipxl import publishing
from dipxl.events.attendance import rounds_in_words
from dipxl.events.event import Event
from dipxl.events.finding import event_called, listed_events
from dipxl.events.league import league
from dipxl.events.wording import boards_in_words, progress_in_words, rules_in_words, why_first
from dipxl.jobs.pipeline import standings_of
from dipxl.model.columns import Field
from dipxl.model.edits import Edit, SetGame
from dipxl.model.events import MOST_ROUNDS
from dipxl.model.ledger import Ledger
from dipxl.model.names import board_name, name_key
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Table
from dipxl.model.words import count
from dipxl.page.desk import Desk
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.preview import keep_if_sound
from dipxl.page.replies import NamedBytes, ShownProblem, ShownTable, narrowed, shown_problems, shown_table
from dipxl.page.rows import FormSheet, Question, Texts, question
from dipxl.publishing import event_sections
from dipxl.publishing.event import event_bulletin
from dipxl.publishing.event_paper import PARTS, as_paper
from dipxl.reading.cells.values import Unreadable, whole
from dipxl.reports.events import awards, scores
from dipxl.reports.events import league as league_report

_USUAL = ("Event", "Scoring", "Rounds", "Best rounds", "Top board")
#: The form has a dropdown for Scoring, so a scoring for each round is asked apart, and typed in the same cell.
_BY_ROUND = Field("Scoring by round", "A scoring for each round, as draw size; C-Diplo. It takes the place of Scoring.")
_UNFIT_FOR_A_FILE = dict.fromkeys(map(ord, '\\/:*?"<>|'), " ")


class ShownEvent(TypedDict):
    """The event that is on the screen."""

    name: str
    summary: str
    #: Its row of Events, by number and as the form has it.
    row: int
    rules: Texts
    #: The rounds that have been seated.
    rounds: list[int]
    is_begun: bool
    is_over: bool
    #: True for an event with no number of Rounds, which is closed by giving it a date.
    is_season: bool
    is_closed: bool


class EventsView(TypedDict):
    """What the Tournament screen shows above its tabs."""

    #: The name of every event on Events.
    names: list[str]
    questions: list[Question]
    #: What the form for a new event starts with.
    new_rules: Texts
    #: The papers that can be printed. The standings are last.
    paper_parts: Sequence[str]
    #: The errors that stop the standings.
    errors: list[ShownProblem]
    event: ShownEvent | None


class ProjectedBoard(TypedDict):
    """A board on the projector. Each row is a power and its player."""

    title: str
    rows: list[list[str]]


class ProjectorView(TypedDict):
    """What the projector shows: who plays where in the latest round, and the standings."""

    name: str
    progress: str
    #: Why the first player stands above a higher or an equal score. Blank if he does not.
    reason: str
    #: True while the players are finding their boards.
    is_calling: bool
    boards: list[ProjectedBoard]
    #: Each player with his board and his power, in order of name.
    by_name: list[list[str]]
    #: The headers of the standings.
    headers: list[str]
    standings: list[list[str]]


def listed(desk: Desk, name: str) -> Event:
    """The event of that name on Events, whatever errors there are. To show its figures, get it from `sound`."""
    return event_called(standings_of(desk.outcome), name, must_be_listed=True)


def sound(desk: Desk, name: str) -> Event:
    """The event of that name on Events. Raises DataError if an error would make its figures wrong."""
    if errors := stopping(desk.outcome.problems, "League"):
        raise DataError(errors)
    return listed(desk, name)


def _as_asked(texts: Texts) -> Texts:
    """A row of Events as the form has it."""
    is_by_round = ";" in texts.get("Scoring", "")
    return {**texts, "Scoring": "", _BY_ROUND.name: texts["Scoring"]} if is_by_round else texts


def _as_typed(answers: Texts) -> Texts:
    """The form's answers as a row of Events."""
    texts = dict(answers)
    if by_round := texts.pop(_BY_ROUND.name, "").strip():
        texts["Scoring"] = by_round
    return texts


def show(desk: Desk, name: str) -> EventsView:
    """The screen for the event of that name, or else for the last that is not over."""
    events = listed_events(standings_of(desk.outcome))
    errors = stopping(desk.outcome.problems, "League")
    shown: EventsView = {
        "names": [event.name for event in events],
        "questions": [question(field, field.name in _USUAL) for field in (*INPUT_SHEETS["Events"].fields, _BY_ROUND)],
        "new_rules": {"Scoring": desk.ledger.settings.league_scoring or "sum of squares"},
        "paper_parts": PARTS,
        "errors": shown_problems(errors),
        "event": None,
    }
    if events:
        event = max(reversed(events), key=lambda each: (name_key(each.name) == name_key(name), not each.is_over))
        assert event.rules.spot
        shown["event"] = {
            "name": event.name,
            "summary": "" if errors else f"{progress_in_words(event)} {rules_in_words(event)}",
            "row": event.rules.spot.row,
            "rules": _as_asked(FormSheet(desk.ledger, "Events").texts(event.rules.spot.row)),
            "rounds": list(event.rounds),
            "is_begun": bool(event.boards),
            "is_over": event.is_over,
            "is_season": event.rules.rounds is None,
            "is_closed": event.rules.finished is not None,
        }
    return shown


def create(desk: Desk, rules: Texts) -> str:
    rules = _as_typed(rules)
    name, rows, events = (
        rules.get("Event", "").strip(),
        FormSheet(desk.ledger, "Events"),
        desk.ledger.tournaments.events,
    )
    if not name:
        raise Refusal("Give the event a name, such as Spring Cup.")
    rows.refuse_if_keepers(is_read=bool(events))
    # Scoring is what marks the sheet as dipxl's.
    scoring = rules.get("Scoring") or desk.ledger.settings.league_scoring or "draw size"
    edits = [*rows.claimed(rules), rows.added([{**rules, "Scoring": scoring}])]
    if len(events) == 1:  # While there was one event, its entrants did not have to name it.
        (only,), entrants = events.values(), FormSheet(desk.ledger, "Entrants")
        unnamed = [each.spot.row for each in only.entrants if not entrants.texts(each.spot.row)["Event"]]
        edits += [entrants.changed(row, {"Event": only.name}) for row in unnamed]
    return keep_if_sound(desk, with_sheets(desk, ("Events", "Entrants"), edits), f"Made the event {name}")


def _moved_games(ledger: Ledger, key: str, name: str) -> Iterator[Edit]:
    """The edits that give an event's games its new name.

    A game that is called after its board follows, unless an issue or a reversal knows it by the name that it has.
    """
    known = {entry.name for issue in ledger.issues for its in (issue, *issue.lists.values()) for entry in its.entries}
    known.update(game.name for game in ledger.games if game.status == "reversal")
    games = ledger.layout.workings
    for game in (each for each in ledger.games if name_key(each.event) == key):
        values = {"Event": name}
        is_typed = "Game" in games.columns and games.values(game.row, games.columns["Game"])
        if is_typed and game.name not in known and game.name == board_name(game.event, game.round, game.board):
            values["Game"] = board_name(name, game.round, game.board)
        yield SetGame(game.row, values)


def _renaming(desk: Desk, event: Event, name: str) -> list[Edit]:
    entrants, key = FormSheet(desk.ledger, "Entrants"), name_key(event.name)
    places, orders = FormSheet(desk.ledger, "Places"), desk.ledger.tournaments.orders
    placings = (each for order in orders if name_key(order.event) == key for each in order.placings)
    return [
        *(places.changed(each.spot.row, {"Event": name}) for each in placings if each.spot),
        *(entrants.changed(each.spot.row, {"Event": name}) for each in event.rules.entrants),
        *_moved_games(desk.ledger, key, name),
    ]


def _for_other_rounds(desk: Desk, event: Event, typed: str) -> Iterator[Edit]:
    """The edits that fit the entrants' Rounds to a new number of rounds. Whoever stayed to the end still does."""
    old = last = event.rules.rounds
    with suppress(Unreadable):
        last = whole(typed.strip(), 1)
    if last == old or (last or 0) > MOST_ROUNDS:
        return
    if last and last < event.latest_round:
        raise Refusal(
            f"Round {event.latest_round} is seated, so {event.name} cannot have only {count(last, 'round')}. "
            "To drop a round, make each of its boards void first."
        )
    entrants = FormSheet(desk.ledger, "Entrants")
    for each in event.rules.entrants:
        if each.rounds is not None:
            added = range(old + 1, MOST_ROUNDS + 1) if old and old in each.rounds else ()
            yield entrants.changed(each.spot.row, {"Rounds": rounds_in_words({*each.rounds, *added}, last)})


def set_rules(desk: Desk, name: str, rules: Texts) -> str:
    """Save an event's rules. A new name is typed on its entrants' rows, its games and its places too."""
    event, new_name, rules = listed(desk, name), rules.get("Event", "").strip(), _as_typed(rules)
    if not new_name:
        raise Refusal("The event needs a name.")
    assert event.rules.spot
    rows = FormSheet(desk.ledger, "Events")
    edits = [*rows.claimed(rules), rows.changed(event.rules.spot.row, rules)]
    if "Rounds" in rules:
        edits += _for_other_rounds(desk, event, rules["Rounds"])
    if new_name != event.name:
        edits += _renaming(desk, event, new_name)
    return keep_if_sound(desk, desk.typed(edits), f"Changed the rules of {new_name}")


def close(desk: Desk, name: str, today: str) -> str:
    """Close a season, so that it has a champion. It is dated by its last game, or else `today`."""
    event, rows = sound(desk, name), FormSheet(desk.ledger, "Events")
    if waiting := [*event.out, *event.skipped]:
        raise Refusal(f"{event.name} still lacks the result of {boards_in_words(waiting)}. Enter it, or make it void.")
    assert event.rules.spot
    texts = {"Finished": event.last_day.isoformat() if event.last_day else today}
    edits = [*rows.claimed(texts), rows.changed(event.rules.spot.row, texts)]
    return keep_if_sound(desk, desk.typed(edits), f"Closed {event.name}")


def reopen(desk: Desk, name: str) -> str:
    event = listed(desk, name)
    assert event.rules.spot
    edit = FormSheet(desk.ledger, "Events").changed(event.rules.spot.row, {"Finished": ""})
    return keep_if_sound(desk, desk.typed([edit]), f"Reopened {event.name}")


def delete(desk: Desk, name: str) -> str:
    """Take an event off Events, with its entrants. Its results stay, and its boards that never ended are made void."""
    event, entrants = listed(desk, name), FormSheet(desk.ledger, "Entrants")
    assert event.rules.spot
    edits = FormSheet(desk.ledger, "Events").cleared(event.rules.spot.row)
    edits += [edit for each in event.rules.entrants for edit in entrants.cleared(each.spot.row)]
    edits += [SetGame(board.game.row, {"Status": "void"}) for board in event.out if board.round]
    return keep_if_sound(desk, desk.typed(edits), f"Deleted the event {event.name}")


def _in_use(table: Table, *left_out: str) -> ShownTable:
    """A report of one event, without its blank columns, its column Event, or those `left_out`."""
    used = [header for at, header in enumerate(table.headers) if any(row[at] is not None for row in table.rows)]
    columns = tuple(each._replace(kind="prose") if each.header == "Note" else each for each in table.columns)
    return shown_table(
        narrowed(table._replace(columns=columns), [header for header in used if header not in ("Event", *left_out)])
    )


def table(desk: Desk, name: str, which: Literal["Standings", "Scores", "Awards"]) -> ShownTable:
    report = {"Standings": league_report, "Awards": awards, "Scores": scores}[which]
    made = report.table(desk.standings, [sound(desk, name)])
    return _in_use(made, "Best score", "Best power", "Best game", *(["Game"] if which == "Scores" else []))


def projected(desk: Desk, name: str, row: int | None = None) -> ProjectorView:
    """What the projector shows. An event that has been renamed since is found by its `row` of Events."""
    events = desk.ledger.tournaments.events
    if name_key(name) not in events:
        name = next((each.name for each in events.values() if each.spot and each.spot.row == row), name)
    event = sound(desk, name)
    boards = event.rounds.get(event.latest_round, [])
    lines = league(event, desk.ledger)
    standings = event_sections.standings(event, lines)
    seats = [(seat[-1].player, board, power) for board in boards for power, seat in enumerate(board.game.seats) if seat]
    call = [[player, board.label, board.game.map.powers[power]] for player, board, power in seats]
    call += [[player, "–", "sits out"] for player in event.sitting_out(event.latest_round)]
    return {
        "name": event.name,
        "reason": why_first(event, lines),
        "progress": f"{progress_in_words(event)} {event_sections.headline(event, lines) if event.is_over else ''}",
        "is_calling": bool(boards) and all(board.is_out for board in boards),
        "boards": [
            {
                "title": f"Board {board.label}{': the top board' if board is event.top_board else ''}",
                "rows": [[board.game.map.powers[power], player] for player, its, power in seats if its is board],
            }
            for board in boards
        ],
        "by_name": sorted(call, key=lambda row: desk.ledger.filing(row[0])),
        "headers": ["Rank", "Player", *standings.figure_headers],
        "standings": [[row.lead, row.name, *row.figures] for row in standings.row_texts()] if event.outings else [],
    }


def _file_name(event: Event, rest: str) -> str:
    return f"{' '.join(event.name.translate(_UNFIT_FOR_A_FILE).split()) or 'Event'} {rest}"


def paper(desk: Desk, name: str, number: int | None, parts: list[str]) -> NamedBytes:
    """The chosen papers for the round of that number, as a web page to print."""
    event = sound(desk, name)
    if not parts:
        raise Refusal("Tick what to print.")
    data = as_paper(event, desk.ledger, number, parts)
    return {"name": _file_name(event, f"round {number} papers.html" if number else "papers.html"), "data": data}


def bulletin_file(desk: Desk, name: str, form: str) -> NamedBytes:
    data = event_bulletin(desk.standings, name, form)
    file = _file_name(sound(desk, name), f"bulletin{publishing.ENDINGS[form]}")
    return {"name": publishing.public_name(file, desk.standings), "data": data}
