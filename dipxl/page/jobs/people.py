"""Players' names: those to offer in a box, settling whether two that look alike are one person, and forgetting one."""

from dipxl.changes import renaming
from dipxl.jobs import forgetting
from dipxl.model.edits import AddRows
from dipxl.model.words import listing
from dipxl.page.desk import Desk


def same_person(desk: Desk, usual: str, other: str) -> str:
    """List `other` as another spelling of `usual`, which is the one that is shown. No game is retyped."""
    step = f"Made {other} another name for {usual}"
    desk.keep(renaming.joined(desk.name, desk.data, desk.ledger, usual, other), step)
    return step


def two_people(desk: Desk, usual: str, other: str) -> str:
    """Give each name a row of Players, which says that they are different people."""
    missing = [name for name in (usual, other) if name not in desk.ledger.players]
    step = f"Listed {usual} and {other} as two people"
    desk.edit([AddRows("Players", [{"Player": name} for name in missing])], step)
    return step


def forget(desk: Desk, name: str) -> str:
    """Take a player's name out of the workbook. The step does not repeat it."""
    forgot, _ = forgetting.forget(desk.name, desk.data, name.strip(), desk.progress)
    notes = [forgetting.WHAT_IS_KEPT, "Your earlier copies of the workbook, and earlier bulletins, still name him."]
    if forgot.places:
        notes.append(f"These are your own, and still name him: {listing(forgot.places, most=len(forgot.places))}.")
    step = f"Forgot a player, who is now {forgot.name}"
    desk.take(forgot.outcome, forgot.data, step, notes)
    desk.done[-1] = desk.done[-1]._replace(bulletins=forgot.outcome.bulletin_files)
    return step


def names(desk: Desk) -> list[str]:
    """The name of everyone whom the workbook knows, for completing what is typed."""
    ledger = desk.ledger
    known = {*ledger.players, *(player for game in ledger.games for player in game.players)}
    return sorted(known - {"?"}, key=str.casefold)
