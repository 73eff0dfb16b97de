"""Two copies of one list: what differs between them, and one workbook made of both."""
