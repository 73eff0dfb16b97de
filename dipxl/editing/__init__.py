"""Typing on a keeper's input sheets, as he would. Everything else in the workbook stays byte for byte."""

from dipxl.editing.editor import apply
from dipxl.model.edits import AddGames, AddRows, Edit, SetGame, SetRow, SetSetting, TypeCell

__all__ = ["AddGames", "AddRows", "Edit", "SetGame", "SetRow", "SetSetting", "TypeCell", "apply"]
