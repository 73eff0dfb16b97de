"""The What if screen: other results, games taken out, another Handicap or Stake. Only `keep` types anything."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dipxl.model.edits import Edit, SetGame
from dipxl.model.games import Game, rated_players
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.model.words import day, listing
from dipxl.page import preview as previewing
from dipxl.page.cell_text import result_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.settings import typing_of
from dipxl.page.moves import places_of
from dipxl.rating.standings import Standings
from dipxl.reading.sheets.settings import overridden


class PastGame(TypedDict):
    """A rated game that a what-if may alter."""

    row: int
    name: str
    finished: str
    result: str
    powers: Sequence[str]
    #: Who is rated for each power. Blank for nobody.
    players: Sequence[str]
    sharers: Sequence[int]


class WhatIfChoices(TypedDict):
    """What a what-if may alter: the rated games, latest first, and two settings as they stand."""

    games: list[PastGame]
    #: In per cent.
    handicap: float
    stake: float
    #: False under a system that has no Handicap or Stake.
    has_stake: bool


class TriedGame(TypedDict):
    """A game as a what-if has it."""

    row: int
    #: The powers that win or draw. With none, the real result stands.
    sharers: Sequence[int]
    #: True if the game is taken out.
    is_out: bool


class Trial(TypedDict):
    """A what-if, as the keeper has set it up."""

    games: Sequence[TriedGame]
    #: The text of each altered setting, by its name.
    settings: Mapping[str, str]


class TrialPreview(previewing.Preview):
    """The whole list as it would be under a what-if."""

    #: What is altered, in words.
    tried: str
    #: The rows of the games that are altered.
    altered: list[int]


def choices(desk: Desk) -> WhatIfChoices:
    settings = desk.standings.settings
    return {
        "games": [
            {
                "row": game.row,
                "name": game.name,
                "finished": day(game.finished) if game.finished else "",
                "result": result_of(game.map, game.sharers),
                "powers": game.map.powers,
                "players": game.rated,
                "sharers": game.sharers,
            }
            for game in reversed(desk.standings.games)
        ],
        "handicap": float(settings.handicap * 100),
        "stake": settings.stake,
        "has_stake": settings.system == "ODD",
    }


def _tried(desk: Desk, trial: Trial) -> list[tuple[Game, tuple[int, ...]]]:
    """Each game that the trial alters, with its sharers. One that is taken out has none."""
    wanted = {each["row"]: each for each in trial["games"] if each["is_out"] or each["sharers"]}
    tried = [
        (game, () if wanted[game.row]["is_out"] else tuple(sorted(wanted[game.row]["sharers"])))
        for game in desk.standings.games
        if game.row in wanted
    ]
    return [(game, sharers) for game, sharers in tried if sharers != tuple(sorted(game.sharers))]


def _with_sharers(game: Game, sharers: tuple[int, ...]) -> Game:
    if not sharers:
        return game._replace(status="void")
    return game._replace(sharers=sharers, rated=rated_players(game.seats, sharers))


def _words(desk: Desk, trial: Trial) -> list[str]:
    return [
        *(
            f"{game.name} as {result_of(game.map, sharers)}" if sharers else f"{game.name} taken out"
            for game, sharers in _tried(desk, trial)
        ),
        *(f"{name} {value}" for name, value in trial["settings"].items()),
    ]


def _imagined(desk: Desk, trial: Trial) -> Standings:
    """The standings under a trial. No cell is read again, so that they keep up with a slider."""
    ledger = desk.ledger
    altered = {game.row: _with_sharers(game, sharers) for game, sharers in _tried(desk, trial)}
    games = tuple(altered.get(game.row, game) for game in ledger.games)
    return Standings(ledger._replace(games=games, settings=overridden(ledger.settings, trial["settings"])))


def show(desk: Desk, trial: Trial) -> TrialPreview:
    everyone = {line.player for line in desk.standings.lines}
    return {
        **previewing.preview(desk, _imagined(desk, trial), everyone, is_of_main_list=True),
        "tried": listing(_words(desk, trial)),
        "altered": [game.row for game, _ in _tried(desk, trial)],
    }


def keep(desk: Desk, trial: Trial) -> str:
    """Type a what-if into the workbook, unless that would give another list than was shown."""
    edits: list[Edit] = [
        SetGame(game.row, {"Result": result_of(game.map, sharers)} if sharers else {"Status": "void"})
        for game, sharers in _tried(desk, trial)
    ]
    edits += [typing_of(name, value) for name, value in trial["settings"].items()]
    data = desk.typed(edits)
    real = previewing.rated(desk, data)
    if errors := stopping(real.problems):
        raise DataError(errors)
    if places_of(real) != places_of(_imagined(desk, trial)):
        raise Refusal(
            "Other cells of Games bear on this, so typing it in would not give the list shown. Nothing was kept. "
            "Make the change on Games."
        )
    step = f"Kept {listing(_words(desk, trial), most=4)}"
    desk.keep(data, step)
    return step
