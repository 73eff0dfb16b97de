"""What each Update leaves in a workbook, so that two copies of it can tell who changed what."""
