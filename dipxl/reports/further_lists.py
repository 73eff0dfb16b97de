"""This module builds a further list's sheet, which is its Ratings under its own name, and finds the list's problems."""

from collections.abc import Collection, Iterator

from dipxl.model.names import name_key, sheet_name
from dipxl.model.problems import Problem
from dipxl.model.table import NOTHING_TO_SHOW, Column, Table
from dipxl.rating.standings import Standings
from dipxl.reports import ratings
from dipxl.reports.titles import titled


def problems(main: Standings, taken: Collection[str]) -> Iterator[Problem]:
    """Yield what is wrong with each further list.

    An error stops only its own list. `taken` are the names of dipxl's other sheets.
    """
    known = {each._replace(stops="") for each in main.selection.problems} if main.ledger.lists else set()
    for further in main.ledger.lists:
        name, standings = further.name, main.lists[further.name]
        if name_key(sheet_name(name)) in map(name_key, taken):
            message = f"dipxl has another use for a sheet called {sheet_name(name)}. Give this list another name."
            yield Problem("error", further.spot, "bad names of lists", message, "Lists")
        for each in standings.selection.problems:
            if each.level != "note" and each not in known:
                yield each._replace(stops=name)
        if main.ledger.games and not standings.games:
            is_variant = any(game.map.is_variant and game.row not in further.excluded for game in main.ledger.games)
            advice = "Check its filters and dates."
            if is_variant and further.settings.variants != "rated":
                advice = "To rate games on other maps, add a column headed Variants, and type rated in this row."
            yield Problem("warning", further.spot, "filters that match nothing", f"No game counts for {name}. {advice}")


def build(standings: Standings) -> Table:
    """Return a further list's table, from that list's standings."""
    table = ratings.on_sheet(standings)
    return table._replace(name=sheet_name(standings.ledger.further), is_further_list=True)


def emptied(name: str, main: Standings) -> Table:
    """Return the table that takes the place of a list that is no longer on Lists."""
    table = titled(name, main, [Column(NOTHING_TO_SHOW)], [])
    return table._replace(
        summary=f"Empty: Lists has no list called {name}. You can delete this sheet.", is_further_list=True
    )
