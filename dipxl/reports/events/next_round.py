"""This module builds the Next Round sheet: the boards that `dipxl seat` would type, ready to paste on Games."""

from collections.abc import Sequence

from dipxl.events.draw.next_round import Draw, next_round
from dipxl.events.finding import listed_events
from dipxl.model.grid import address
from dipxl.model.layout import Layout
from dipxl.model.problems import Problem, Refusal
from dipxl.model.table import Column, Table
from dipxl.model.words import listing
from dipxl.rating.standings import Standings
from dipxl.reports.titles import titled

#: Seating takes a moment, so an Update does it only for the last few events that have a round left.
MOST_SEATED = 5
_PLACE = ("Event", "Round", "Board")


def _headers(layout: Layout) -> tuple[list[str], str]:
    """Return the headers of Games over the columns that are typed in, and advice on how to paste.

    Headers that Games lacks go after its own.
    """
    games, needed = layout.workings, ("Game", *layout.seat_headers, *_PLACE)
    missing = [header for header in needed if header not in games.columns]
    headers = {at: name for name, at in games.columns.items()}
    filled = [at for at, cell in enumerate(games.grid.rows[games.header_row]) if cell is not None]
    end = max([*filled, *headers, *games.keepers_columns]) + 1
    headers |= dict(enumerate(missing, end))
    typed = [at for at, name in headers.items() if name in needed]
    shown = [headers.get(at, "(yours)") for at in range(min(typed), max(typed) + 1)]
    advice = f"Copy the rows, and paste their values on Games at {address(games.last_row + 1, min(typed))}."
    if missing:
        advice += f" Give it the headers {listing(missing)} too, from {address(games.header_row, end)} on."
    return shown, advice


def _column(header: str) -> Column:
    return Column(header, "number" if header in ("Round", "Board") else "name" if header == "Player" else "text")


def _table(standings: Standings, draws: Sequence[Draw], remarks: list[str], problems: Sequence[Problem]) -> Table:
    layout = standings.ledger.layout
    headers, advice = _headers(layout)
    games = (game for draw in draws for game in draw.games())
    rows = [tuple(map(row.get, headers)) for game in games for row in layout.new_rows(game)]
    table = titled("Next Round", standings, list(map(_column, headers)), rows, problems=problems)
    return table._replace(
        summary=" ".join([*remarks, advice] if draws else remarks or ["Every round has been seated."])
    )


def build(standings: Standings) -> Table:
    """Return the Next Round table of the last few events that have entrants and a round left."""
    draws, remarks, problems = [], [], []
    events = [event for event in listed_events(standings) if event.rules.entrants and event.has_rounds_left]
    for event in events[-MOST_SEATED:]:
        try:
            draw = next_round(event, standings)
        except Refusal as why:
            remarks.append(f"{event.name}: {why.in_browser}")
            problems.append(Problem("note", event.rules.spot, "rounds that cannot be seated", remarks[-1]))
            continue
        draws.append(draw)
        remarks += [f"{event.name}, round {draw.number}.", *draw.remarks]
        problems += [
            Problem("warning", event.rules.spot, "Keep apart not honoured", f"In round {draw.number}, {warning}")
            for warning in draw.warnings
        ]
    if events[:-MOST_SEATED]:
        remarks.append(f"Not shown: {listing(event.name for event in events[:-MOST_SEATED])}.")
    return _table(standings, draws, remarks, problems)
