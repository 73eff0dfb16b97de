"""Finds the table on an untidy sheet, and chooses the column for each field."""
