"""Reads the Diplomacy Broadcast Network's exports: the JSON of one game or of many, and a table of one row per player.

The JSON may be wrapped as an answer of its API. Those in the game at its end share, unless a power has 18 centres.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from dipxl.model.grid import Cell, Grid
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.problems import Refusal
from dipxl.reading.cells.values import text, word_key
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
#: The keys of those fields that the JSON has for each power.
_OF_A_SEAT = ("playerid", "playername", "centercount", "yearofelimination", "score", "note", "ingameatend")


def _add_results(rows: list[ExportRow], size: Cell = None) -> None:
    """Give each row of one game its Result, unless it has one or the game goes on. `size` is the stated draw's."""
    flags = [text(as_number(row.values.pop("ingameatend", None))).lower() for row in rows]
    if any(row.values.get("Result") for row in rows):
        return
    sharers = [row for row, flag in zip(rows, flags, strict=True) if flag in ("1", "true", "yes")]
    if any(flags) or any(map(centres_of, rows)):
        mark_ending(rows, sharers if any(flags) else [row for row in rows if centres_of(row)], size)


def _finish(games: Mapping[str, list[ExportRow]]) -> None:
    """Turn DBN's fields into dipxl's, in the rows of each game. `games` is by id, since two may have one label."""
    uses = Counter((game[0].values.get("Event"), game[0].values.get("Game")) for game in games.values())
    for number, game in games.items():
        event, label = game[0].values.get("Event"), game[0].values.get("Game")
        sizes = [as_number(row.values.pop("drawsize", None)) for row in game]
        for values in (row.values for row in game):
            values["Game"] = label if label and uses[event, label] == 1 else f"{text(label)} #{number}".strip()
            years = as_number(values.pop("gameyearscompleted", None))
            values["Last year"] = FIRST_YEAR - 1 + years if isinstance(years, int) and years < 100 else years
            if text(values.get("Out")).upper() in ("0", "NULL"):
                values["Out"] = None
        _add_results(game, sizes[0] if isinstance(sizes[0], int) else None)


def _is_game(value: object) -> bool:
    fields = members(value).keys()
    return "ResultLines" in fields or ("Players" in fields and not fields.isdisjoint({"ResultSummary", "GameLabel"}))


def _is_answer(value: object) -> bool:
    """Say whether a value is the API's answer to one request."""
    return "success" in members(value) and not members(value).keys().isdisjoint({"content", "message"})


def _items(value: object) -> list[object]:
    return [value] if _is_game(value) or _is_answer(value) else list(members(value).values())


def _games_in(value: object) -> list[object]:
    """Return what should be the file's games, from out of the API's answers if it has those."""
    return [
        game
        for item in _items(value)
        for game in (_items(members(item).get("content")) if _is_answer(item) else [item])
    ]


class DbnGames(Importer):
    """The JSON of one game, or of a list of games."""

    program = "DBN"

    def identify(self, file: File) -> Confidence:
        games = _games_in(file.json)
        return Confidence.FIELDS if games and all(map(_is_game, games)) else Confidence.NO

    def extract(self, file: File) -> Export:
        if any(_is_answer(item) and not members(item)["success"] for item in _items(file.json)):
            raise Refusal(f"{file.name} holds a request that DBN could not answer, so games may be missing. Ask again.")
        games: dict[str, list[ExportRow]] = {}
        for number, game in enumerate(map(members, _games_in(file.json)), 1):
            if rows := list(_seats(number, game)):
                games[text(as_cell(game.get("GameID"))) or str(number)] = rows
        _finish(games)
        rows = [row for game in games.values() for row in game]
        for row in rows:
            if not row.values.get("Result"):
                row.values["Finished"] = None
        return Export(file.name, "DBN's JSON", rows)


def _lines(game: dict[str, object]) -> Iterator[tuple[Cell, dict[str, object]]]:
    """Yield each power with its result's fields, among which are PlayerName and PlayerID, from either form of game."""
    for power, line in members(game.get("ResultLines")).items():
        yield as_cell(members(line).get("Country") or power), members(line) | members(members(line).get("Player"))
    players, ids, summary = (members(game.get(field)) for field in ("Players", "PlayerIDs", "ResultSummary"))
    for power in players | summary if "ResultLines" not in game else ():
        yield (
            as_cell(power),
            members(summary.get(power)) | {"PlayerName": players.get(power), "PlayerID": ids.get(power)},
        )


def _seats(number: int, game: dict[str, object]) -> Iterator[ExportRow]:
    def first_of(*fields: str) -> Cell:
        return next((as_cell(game[field]) for field in fields if game.get(field)), None)

    label, event = first_of("GameLabel", "Label") or f"Game {number}", game.get("Competition")
    about = {
        "Game": label,
        "Event": as_cell(event.get("CompetitionName") if isinstance(event, dict) else event),
        "Finished": first_of("DateEnded", "EndDate", "DatePlayed"),
        "Notes": first_of("Note"),
        "Press": word_for(first_of("CommunicationType"), _PRESS),
        "Medium": word_for(first_of("Modality"), _MEDIUM) or _MEDIUM.get(word_key(first_of("Platform"))),
        "drawsize": first_of("DrawSize"),
        "gameyearscompleted": first_of("GameYearsCompleted"),
    }
    for power, line in _lines(game):
        values = {_OURS[key]: as_cell(value) for field, value in line.items() if (key := field.lower()) in _OF_A_SEAT}
        values |= {"Power": power, "Player": values.get("Player") or "?", "Centres": as_number(values.get("Centres"))}
        yield ExportRow(
            f"{label}, {power}", about | {header: cell for header, cell in values.items() if cell not in (None, "")}
        )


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
        _finish(by_id)
        return Export(name, "DBN's rows", every)
