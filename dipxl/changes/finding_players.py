"""Finds the players of a workbook, and the rows that are one player's, for renaming and for forgetting."""

from collections.abc import Callable
from contextlib import suppress

from dipxl.model.games import UNKNOWN
from dipxl.model.ledger import Ledger, Person
from dipxl.model.mentions import letters_of
from dipxl.model.names import name_key, without_id
from dipxl.model.workings import Workings
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.values import Unreadable, text
from dipxl.reading.sheets.people import named_elsewhere
from dipxl.reading.sheets.roster import namesake_id, read_id, whole_name


def everyone_in(ledger: Ledger) -> list[str]:
    """Returns the name of each person whom the workbook knows, even if only from an issue."""
    seated = (player for game in (*ledger.games, *ledger.what_ifs) for player in game.players)
    issues = (each for issue in ledger.issues for each in (issue, *issue.lists.values()))
    published = (line.player for issue in issues for line in issue.lines)
    known = dict.fromkeys((*ledger.players, *seated, *published))
    spelled = {name_key(each) for name in known for each in ledger.person(name).all_names}
    others = {name_key(name): name for name in named_elsewhere(ledger) if name_key(name) not in spelled}
    return [name for name in (*known, *others.values()) if name != UNKNOWN]


def _last_player(seat: str) -> str:
    """Returns the name of the player whom a row's id belongs to, without any mark or anyone whom he replaced."""
    with suppress(Unreadable):
        return next((stint.player for stint in reversed(read_seat(seat))), "") if seat else ""
    return seat


def is_his_row(workings: Workings, row: int, person: Person, is_his_name: Callable[[str], bool]) -> bool | None:
    """Says whether a row names a person and nothing more, where an id or a name in two columns settles that.

    Returns None where they do not, and the row's cells must be searched for him. `is_his_name` says whether a name is
    his when it has no id beside it.
    """
    columns = map(workings.columns.get, ("First name", "Player", "Player ID", "HOMONYME"))
    first, last, typed_id, number = ("" if at is None else text(workings.cell(row, at)) for at in columns)
    name = whole_name(first, last)
    row_id = read_id(typed_id) or (namesake_id(name, number) if "HOMONYME" in workings.columns else "")
    if person.ids and row_id:
        player = _last_player(name)
        if is_his_name(player) or letters_of(player) == letters_of(without_id(person.name)):
            if row_id not in person.ids:
                return False
            return True if player == name else None
    return is_his_name(name) if first else None
