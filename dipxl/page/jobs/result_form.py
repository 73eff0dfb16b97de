"""The screen Add a result: a form for a new game, or for the end of one that is being played."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dipxl.model.edits import AddGames, Edit, SetGame
from dipxl.model.games import Game
from dipxl.model.maps import STANDARD, Map
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.page import preview as previewing
from dipxl.page.cell_text import result_of, text_of, value_of
from dipxl.page.desk import Desk
from dipxl.rating.standings import Standings
from dipxl.reading.cells.notation import power_headers, write_seat


class ResultForm(TypedDict):
    """A result as the keeper has typed it."""

    #: The first row of the game that is being ended. A new game has none.
    row: int | None
    #: The map of a new game, as its place among those offered.
    map: int
    #: The text of each box, by the header that it would have on a sheet with a row for each game.
    cells: Mapping[str, str]
    #: The powers that are ticked as having won or drawn.
    sharers: Sequence[int]


class OfferedMap(TypedDict):
    """A map that a new game may be on."""

    name: str
    powers: Sequence[str]


class UnfinishedGame(TypedDict):
    """A game that is being played, with the text that the form starts with for it."""

    row: int
    name: str
    powers: Sequence[str]
    cells: Mapping[str, str]


class ResultChoices(TypedDict):
    """What the form for a result offers."""

    maps: list[OfferedMap]
    playing: list[UnfinishedGame]
    #: The name of the last game that has one.
    last_name: str
    has_press: bool
    #: False for a list that is kept without dates.
    is_dated: bool
    events: list[str]


def _maps(desk: Desk) -> list[Map]:
    """The standard map, and then the others that the list has games on."""
    played = (game.map for game in desk.ledger.games if game.map.has_powers and not game.map.has_usual_powers)
    return list(dict.fromkeys((STANDARD, *played)))


def _cells(game: Game) -> dict[str, str]:
    """What the form starts with for a game that is being played."""
    cells = {"Game": game.name, "Finished": game.finished.isoformat() if game.finished else "", "Event": game.event}
    for power, seat, centres in zip(game.map.powers, game.seats, game.centres, strict=True):
        players_header, centres_header, _ = power_headers(power)
        cells |= {players_header: write_seat(seat), centres_header: text_of(centres)}
    return cells | {"Last year": text_of(game.last_year)}


def _playing(desk: Desk) -> dict[int, Game]:
    return {game.row: game for game in desk.ledger.games if game.status == "playing" and not game.is_disputed}


def is_dated(desk: Desk) -> bool:
    """False for a list that is kept without dates, where a new result is not given today's date unasked."""
    ended = [game for game in desk.ledger.games if game.sharers]
    return not ended or any(game.finished for game in ended)


def choices(desk: Desk) -> ResultChoices:
    games = desk.ledger.games
    return {
        "maps": [{"name": each.name, "powers": each.powers} for each in _maps(desk)],
        "playing": [
            {"row": row, "name": game.name, "powers": game.map.powers, "cells": _cells(game)}
            for row, game in _playing(desk).items()
        ],
        "last_name": next((game.name for game in reversed(games) if game.named), ""),
        "has_press": any(game.press for game in games),
        "is_dated": is_dated(desk),
        "events": sorted(
            {*(game.event for game in games), *(each.name for each in desk.ledger.tournaments.events.values())} - {""}
        ),
    }


def _value(header: str, typed: str) -> Value:
    is_number = header == "Last year" or header.endswith(" centres")
    return value_of(typed, "number" if is_number else "date" if header == "Finished" else "text")


def has_status(desk: Desk, game: Game) -> bool:
    """True if anything is typed under Status for the game."""
    sheet = desk.ledger.workings["Games"]
    rows = sheet.records.get(game.row, [game.row])
    return "Status" in sheet.columns and any(sheet.cell(row, sheet.columns["Status"]) for row in rows)


def _edit(desk: Desk, form: ResultForm) -> Edit:
    typed = {header: _value(header, text) for header, text in form["cells"].items()}
    if form["row"] is None:
        board = _maps(desk)[form["map"]]
        if not form["sharers"]:
            typed["Finished"] = None
        typed |= {"Result": result_of(board, form["sharers"]), "Variant": None if board == STANDARD else board.name}
        return AddGames([{header: value for header, value in typed.items() if value not in (None, "")}])
    game = _playing(desk).get(form["row"])
    if not game or not form["sharers"]:
        raise Refusal("Tick who won or drew." if game else "That game is no longer being played.")
    before = _cells(game)
    changed = {header: value for header, value in typed.items() if value != _value(header, before.get(header, ""))}
    if game.is_scored and has_status(desk, game):
        changed["Status"] = None
    return SetGame(game.row, changed | {"Result": result_of(game.map, form["sharers"])})


def _the_game(desk: Desk, form: ResultForm, after: Standings) -> Game | None:
    old_rows = {game.row for game in desk.ledger.games}
    found = (each for each in reversed(after.ledger.games) if each.row == form["row"] or each.row not in old_rows)
    return next(found, None)


def preview(desk: Desk, form: ResultForm) -> previewing.Preview:
    after = previewing.rated(desk, desk.typed([_edit(desk, form)]))
    game = _the_game(desk, form, after)
    return previewing.preview(desk, after, game.rated if game else ())


def accept(desk: Desk, form: ResultForm) -> str:
    step = f"{'Added' if form['row'] is None else 'Ended'} {form['cells'].get('Game', '').strip() or 'a game'}"
    return previewing.keep_if_sound(desk, desk.typed([_edit(desk, form)]), step)
