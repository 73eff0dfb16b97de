"""What one cell says: text, numbers, dates, a seat's players and a Result."""
