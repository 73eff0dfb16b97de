"""This package reads grids of plain values into a Ledger and its Problems. Nothing here knows what a file is."""
