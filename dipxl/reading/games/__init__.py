"""Reads the Games sheet, in either layout."""
