"""The records and declarations that every other room shares. It imports nothing else of dipxl."""
