"""Rates a Ledger: which games count and in what order, the systems, the standings, and the issues."""
