"""The arithmetic: a file for each rating system, with no cells in sight."""
