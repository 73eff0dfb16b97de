"""This package has a file for each report sheet of tournaments and leagues."""
