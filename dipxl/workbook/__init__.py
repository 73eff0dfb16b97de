"""Reading cells from a workbook and writing reports into it: in a closed file (`file/`), or open in Excel (`live/`)."""
