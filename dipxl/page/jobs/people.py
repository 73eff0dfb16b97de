"""Players' names: those to offer in a box, and settling on Players whether two that look alike are one person."""

from dipxl.model.edits import AddRows, Edit, SetRow
from dipxl.page.desk import Desk


def same_person(desk: Desk, usual: str, other: str) -> str:
    """List one name as another spelling of the other. No game is retyped."""
    listed = desk.ledger.players
    if other in listed and usual not in listed:
        usual, other = other, usual
    edit: Edit = AddRows("Players", [{"Player": usual, "Also known as": other}])
    if player := listed.get(usual):
        edit = SetRow("Players", player.spot.row, {"Also known as": "; ".join((*player.aliases, other))})
    step = f"Made {other} another name for {usual}"
    desk.edit([edit], step)
    return step


def two_people(desk: Desk, usual: str, other: str) -> str:
    """Give each name a row of Players, which says that they are different people."""
    missing = [name for name in (usual, other) if name not in desk.ledger.players]
    step = f"Listed {usual} and {other} as two people"
    desk.edit([AddRows("Players", [{"Player": name} for name in missing])], step)
    return step


def names(desk: Desk) -> list[str]:
    """The name of everyone whom the workbook knows, for completing what is typed."""
    ledger = desk.ledger
    known = {*ledger.players, *(player for game in ledger.games for player in game.players)}
    return sorted(known - {"?"}, key=str.casefold)
