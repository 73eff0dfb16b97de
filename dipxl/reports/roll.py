"""This module builds the Roll sheet: the printed list as one table, with a column that says which part a row is in."""

from collections.abc import Iterator, Sequence

from dipxl.model.table import Column, Table, Value
from dipxl.rating import printed_list
from dipxl.rating.printed_list import CLUB, PrintedList
from dipxl.rating.standings import TOP_BOARD_SIZE, Standings
from dipxl.reports.titles import titled

#: About how many characters of game names go in a row. More would turn the page to landscape.
_GAMES_WIDTH = 22


def build(standings: Standings) -> Table:
    """Return the Roll table of the whole list."""
    return table(printed_list.whole(standings), standings)


def table(printed: PrintedList, standings: Standings) -> Table:
    """Return the Roll table of a printed list, which may be whole or only the changes since an issue."""
    rows: list[tuple[Value, ...]] = []
    for board, lines in printed.boards.items():
        rows += [(board, *line[:4], printed.figure(line.rating)) for line in lines]
    highlight = min(len(rows), TOP_BOARD_SIZE)
    for letter, lines in printed.letters.items():
        rows += [(letter, *line[:4], printed.figures(line)) for line in lines]
    rows += [("No longer listed", None, player, None, None, None) for player in printed.gone]
    rows += [(CLUB, *line[:4], printed.figure(line.peak)) for line in printed.club]
    for heading, names in printed.games.items():
        section = f"Games of {heading}" if heading.isdigit() else f"Games {heading.lower()}"
        rows += [(section, None, None, None, None, some) for some in _in_rows(names)]
    columns = (
        Column("Section"),
        Column("Rank", "number"),
        Column("Player", "name"),
        *(Column(header, "number", printed.decimals) for header in ("Rating", "Peak")),
        Column("Printed as"),
    )
    remark = f"Only what has changed since {printed.since.name}." if printed.since else ""
    return titled("Roll", standings, columns, rows, remark, highlight)


def _in_rows(names: Sequence[str]) -> Iterator[str]:
    """Yield the names of games, joined into rows that are short enough for the page."""
    row = names[0]
    for name in names[1:]:
        if len(row) + len(name) > _GAMES_WIDTH:
            yield row
            row = name
        else:
            row += f", {name}"
    yield row
