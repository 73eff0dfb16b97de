"""Draws the stock with openpyxl. It runs only when an engineer renews the stock, never for a keeper's workbook."""
