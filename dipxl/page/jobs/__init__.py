"""The jobs: the functions that the page's script may call. Most modules serve one screen.

A job takes the Desk and then the script's arguments. One that shows something returns a TypedDict. One that changes
the workbook returns the words for what it did, as `Added 2025E`. Rows and columns count from 0.
"""
