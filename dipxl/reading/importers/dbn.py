"""Reads the Diplomacy Broadcast Network's exports: the JSON of one game or of many, and a table with a row a player.

Those in the game at its end share, unless a power has 18 centres.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from dipxl.model.grid import Cell, Grid
from dipxl.model.powers import FIRST_YEAR
from dipxl.reading.cells.values import text
from dipxl.reading.importers.exports import Export, ExportRow, as_number, centres_of, mark_ending, word_for
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.reading.importers.json_file import as_cell, members
from dipxl.reading.importers.tables import TableImporter, rows_of

_PRESS = {"full": "full", "publiconly": "public", "none": "none"}
_MEDIUM = {"inperson": "face-to-face", "facetoface": "face-to-face", "online": "online"}
_OURS = {
    "label": "Game",
    "enddate": "Finished",
    "competitionname": "Event",
    "playerid": "Player ID",
    "playername": "Player",
    "countryname": "Power",
    "centercount": "Centres",
    "yearofelimination": "Out",
    "score": "Score",
    "result": "Result",
    "note": "Notes",
    **{key: key for key in ("gameid", "drawsize", "gameyearscompleted", "ingameatend")},
}


def _add_results(rows: list[ExportRow], size: Cell = None) -> None:
    """Give each row of one game its Result, unless it has one or the game goes on. `size` is the stated draw's."""
    flags = [text(as_number(row.values.pop("ingameatend", None))).lower() for row in rows]
    if any(row.values.get("Result") for row in rows):
        return
    sharers = [row for row, flag in zip(rows, flags, strict=True) if flag in ("1", "true", "yes")]
    if any(flags) or any(map(centres_of, rows)):
        mark_ending(rows, sharers if any(flags) else [row for row in rows if centres_of(row)], size)


def _is_game(value: object) -> bool:
    return "Players" in members(value) and not members(value).keys().isdisjoint({"ResultSummary", "GameLabel"})


def _games_in(value: object) -> list[object]:
    return [value] if _is_game(value) else list(members(value).values())


class DbnGames(Importer):
    """The JSON of one game, or of a list of games."""

    program = "DBN"

    def identify(self, file: File) -> Confidence:
        games = _games_in(file.json)
        return Confidence.FIELDS if games and all(map(_is_game, games)) else Confidence.NO

    def extract(self, file: File) -> Export:
        rows = [row for number, game in enumerate(_games_in(file.json), 1) for row in _seats(number, members(game))]
        return Export(file.name, "DBN's JSON", rows)


def _seats(number: int, game: dict[str, object]) -> Iterator[ExportRow]:
    label = as_cell(game.get("GameLabel")) or f"Game {number}"
    about = {"Game": label, "Event": as_cell(game.get("Competition")), "Notes": as_cell(game.get("Note"))}
    about["Press"] = word_for(as_cell(game.get("CommunicationType")), _PRESS)
    about["Medium"] = word_for(as_cell(game.get("Modality")), _MEDIUM)
    players, summary = members(game["Players"]), members(game.get("ResultSummary"))
    rows = []
    for power in players | summary:
        line = {field: as_cell(value) for field, value in members(summary.get(power)).items()}
        values = about | {
            "Power": as_cell(power),
            "Player": as_cell(players.get(power)) or "?",
            "Score": line.get("Score"),
        }
        values |= {"Centres": as_number(line.get("CenterCount")), "Out": line.get("YearOfElimination") or None}
        rows.append(ExportRow(f"{label}, {as_cell(power)}", values | {"ingameatend": line.get("InGameAtEnd")}))
    _add_results(rows)
    for row in rows:
        if row.values.get("Result"):
            row.values["Finished"] = as_cell(game.get("DateEnded") or game.get("DatePlayed"))
        yield row


class DbnRows(TableImporter):
    """The table with a row for each player in each game."""

    program = "DBN"

    def has_headers(self, keys: set[str]) -> bool:
        return keys >= {"gameid", "playername", "countryname", "ingameatend"}

    def read_table(self, name: str, grid: Grid) -> Export:
        every = list(rows_of(grid, _OURS, ("rank", "rankscore", "topshare", "competitionid")))
        by_id: dict[str, list[ExportRow]] = defaultdict(list)
        for row in every:
            by_id[text(row.values.pop("gameid", None))].append(row)
        uses = Counter((game[0].values.get("Event"), game[0].values.get("Game")) for game in by_id.values())
        for number, game in by_id.items():
            event, label = game[0].values.get("Event"), game[0].values.get("Game")
            sizes = [as_number(row.values.pop("drawsize", None)) for row in game]
            for values in (row.values for row in game):
                values["Game"] = label if label and uses[event, label] == 1 else f"{text(label)} #{number}".strip()
                years = as_number(values.pop("gameyearscompleted", None))
                values["Last year"] = FIRST_YEAR - 1 + years if isinstance(years, int) and years < 100 else years
                if text(values.get("Out")).upper() in ("0", "NULL"):
                    values["Out"] = None
            _add_results(game, sizes[0] if isinstance(sizes[0], int) else None)
        return Export(name, "DBN's rows", every)
