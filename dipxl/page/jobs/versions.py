"""Undo and Redo, and the record of which version of the workbook the keeper has saved."""

from dipxl.page.desk import Desk


def undo(desk: Desk) -> str:
    if len(desk.done) == 1:
        return "There is nothing to undo"
    desk.undo()
    return f"Undone: {desk.undone[-1].step}"


def redo(desk: Desk) -> str:
    if not desk.undone:
        return "There is nothing to redo"
    desk.redo()
    return f"Redone: {desk.done[-1].step}"


def saved(desk: Desk, data: bytes) -> None:
    """Note that the keeper now has these bytes outside the page."""
    desk.mark_saved(data)
