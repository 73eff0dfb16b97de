"""The screen Add a result: what it offers. Its form is that of any game, in `records`."""

from typing import TypedDict

from dipxl.model.games import Game
from dipxl.page.desk import Desk


class UnfinishedGame(TypedDict):
    """A game that is being played."""

    row: int
    name: str


class ResultChoices(TypedDict):
    """What Add a result offers."""

    playing: list[UnfinishedGame]
    #: False for a list that is kept without dates.
    is_dated: bool


def is_dated(desk: Desk) -> bool:
    """False for a list that is kept without dates, where a new result is not given today's date unasked."""
    ended = [game for game in desk.ledger.games if game.sharers]
    return not ended or any(game.finished for game in ended)


def has_status(desk: Desk, game: Game) -> bool:
    """True if anything is typed under Status for the game."""
    sheet = desk.ledger.workings["Games"]
    rows = sheet.records.get(game.row, [game.row])
    return "Status" in sheet.columns and any(sheet.cell(row, sheet.columns["Status"]) for row in rows)


def choices(desk: Desk) -> ResultChoices:
    playing = (game for game in desk.ledger.games if game.status == "playing" and not game.is_disputed)
    return {"playing": [{"row": game.row, "name": game.name} for game in playing], "is_dated": is_dated(desk)}
