"""Reads a keeper's file into a Ledger and its Problems. From `ledger.py` down, it sees only grids of plain values."""
