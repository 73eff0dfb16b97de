"""Tells what a file is by its contents, and reads workbooks, CSV files and other programs' files as sheets.

`importer.py` says what an importer is, `registry.py` lists them, and `opening.py` is what the rest of dipxl calls.
"""
