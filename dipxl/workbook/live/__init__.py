"""Reads and writes a workbook that is open in Excel, through xlwings."""
