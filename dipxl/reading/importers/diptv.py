"""Reads DipTV's exports: a tournament's JSON, a round's board call and the players' preferences.

Without a voted draw the survivors share, unless a power has 18 centres. A game is dated by its start, since its end
is not given. A game whose powers are not yet given out has not begun.
"""

from collections.abc import Iterator

from dipxl.model.grid import Cell, Grid
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Refusal
from dipxl.reading.cells.values import text
from dipxl.reading.importers.exports import Export, ExportRow, as_number, centres_of, mark_ending
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.reading.importers.json_file import as_cell, members
from dipxl.reading.importers.tables import TableImporter, rows_of

_BOARD_CALL = {"round": "Round", "board": "Board", "power": "Power", "playername": "Player", "playerid": "Player ID"}
#: What stands for the power of a player who has not been given one.
_NO_POWER = ("None", "null", "")


class DipTvTournament(Importer):
    """The JSON of a whole tournament."""

    program = "DipTV"

    def identify(self, file: File) -> Confidence:
        tournament = members(file.json)
        rounds = members(tournament.get("rounds")).values()
        is_tournament = "rounds" in tournament and all("games" in members(each) for each in rounds)
        return Confidence.FIELDS if is_tournament else Confidence.NO

    def extract(self, file: File) -> Export:
        tournament = members(file.json)
        rows: list[ExportRow] = []
        for number, each in members(tournament["rounds"]).items():
            for label, game in members(members(each)["games"]).items():
                about = {
                    "Game": as_cell(label),
                    "Event": as_cell(tournament.get("name")),
                    "Round": as_number(as_cell(number)),
                }
                seats = list(_seats(about, members(game)))
                if not seats:
                    raise Refusal(
                        f"In {file.name}, the game {as_cell(label)} has no players, which is not how DipTV writes it."
                    )
                rows += seats
        return Export(file.name, "a DipTV tournament", rows)


def _seats(about: dict[str, Cell], game: dict[str, object]) -> Iterator[ExportRow]:
    draw = members(game.get("draw"))
    voted = {POWER_OF.get(text(as_cell(power)).lower()) for power in members(draw.get("powers")).values()}
    rows, drawing, players = [], [], members(game.get("players"))
    if not players.keys().isdisjoint(_NO_POWER):
        # Those who have no power yet are all filed under one key, so that only the last of them is in the file.
        given = {POWER_OF.get(power.lower()): seat for power, seat in players.items()}
        players = {power: given.get(at) for at, power in enumerate(POWERS)}
    for power, seat in players.items():
        player = {field: as_cell(value) for field, value in members(seat).items()}
        values = about | {
            "Power": as_cell(power),
            "Player": player.get("name") or "?",
            "Player ID": player.get("wdr_id"),
        }
        values |= {"Centres": as_number(player.get("final_scs")), "Score": player.get("score")}
        values["Out"] = player.get("elimination_year")
        rows.append(ExportRow(f"Round {about['Round']}, {about['Game']}, {as_cell(power)}", values))
        if player.get("in_draw") is True or POWER_OF.get(power.lower(), -1) in voted:
            drawing.append(rows[-1])
    # An eliminated player's figures are final while the game goes on.
    if drawing or all(row.values["Centres"] is not None for row in rows):
        mark_ending(rows, drawing or [row for row in rows if centres_of(row)])
        for row in rows:
            row.values.update({"Finished": as_cell(game.get("started")), "Last year": as_cell(draw.get("year"))})
    yield from rows


class DipTvBoardCall(TableImporter):
    """A round's board call. It has no results, unless the keeper has added a column of them."""

    program = "DipTV"

    def has_headers(self, keys: set[str]) -> bool:
        return keys >= _BOARD_CALL.keys() and "game" not in keys

    def read_table(self, name: str, grid: Grid) -> Export:
        rows = list(rows_of(grid, _BOARD_CALL | {"result": "Result"}))
        for row in rows:
            if row.values.get("Power") in _NO_POWER:
                del row.values["Power"]
            board = row.values.get("Board")
            row.values["Game"] = f"R{text(row.values.get('Round'))}B{board}" if isinstance(board, int) else board
        return Export(name, "a DipTV board call", rows)


class DipTvPreferences(TableImporter):
    """The players' preferences among the powers, which become the sheet Applicants."""

    program = "DipTV"

    def has_headers(self, keys: set[str]) -> bool:
        return keys >= {"id", "firstname", "lastname", "preferences"} and keys.isdisjoint({"game", "result"})

    def read_table(self, name: str, grid: Grid) -> Export:
        rows = []
        for row in rows_of(grid, {"firstname": "first", "lastname": "last", "preferences": "Preferences"}):
            values = row.values
            player = f"{text(values.get('first'))} {text(values.get('last'))}".strip()
            rows.append(ExportRow(row.place, {"Player": player, "Preferences": values.get("Preferences")}))
        return Export(name, "DipTV's preferences", rows, "Applicants")
