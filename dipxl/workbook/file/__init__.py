"""Reads and edits a closed .xlsx or .xlsm. Only the parts that change are rewritten; the rest are copied."""
