"""dipxl on the ribbon of Excel: the add-in, and what its button does."""

#: The systems on which there may be an Excel to ask.
EXCEL_PLATFORMS = ("win32", "darwin")
