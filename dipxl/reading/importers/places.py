"""Reads a table of tournaments' final orders: a row for each player, with Event, Player and Place, and no games."""

from dipxl.model.circuits import CIRCUIT_FIELDS, PERCENTILE, PLACE_FIELDS
from dipxl.model.columns import GAME_FIELDS, SEAT_FIELDS
from dipxl.model.grid import Grid
from dipxl.reading.columns.headers import header_row
from dipxl.reading.importers.exports import NO_GAMES
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.reading.sheets.places import NEEDED
from dipxl.workbook.book import Source
from dipxl.workbook.memory import Grids

#: A table with any of these has games, whatever places it gives.
_OF_GAMES = frozenset({"Game", "Board", "Power", "Result", "Austria"})
#: The circuit that places get if they come with none, so that there is something to see.
FIRST_CIRCUIT = {"Circuit": "All events", "Points": PERCENTILE}


def is_of_places(grid: Grid) -> bool:
    """Say whether a grid has the headers of Places, and none that only games have."""
    if not header_row(grid, PLACE_FIELDS)[1].issuperset(NEEDED):
        return False
    powers = header_row(grid, GAME_FIELDS)[1] - {"Game", "Result"}  # Name may be a game's, in one row per game.
    return _OF_GAMES.isdisjoint(header_row(grid, SEAT_FIELDS)[1] | powers)


def as_a_workbook(name: str, places: Grid) -> Source:
    """Return the sheets of a workbook that has these places, one circuit, and no games."""
    headers = [field.name for field in CIRCUIT_FIELDS]
    circuits = Grid("Circuits", [headers, [FIRST_CIRCUIT.get(header) for header in headers]])
    return Grids(name, NO_GAMES, circuits, Places=places)


class PlacesTable(Importer):
    """A CSV file of places."""

    def identify(self, file: File) -> Confidence:
        return Confidence.HEADING if is_of_places(file.first_rows) else Confidence.NO

    def extract(self, file: File) -> Source:
        return as_a_workbook(file.name, file.csv.read(file.csv_sheet)._replace(name="Places"))
