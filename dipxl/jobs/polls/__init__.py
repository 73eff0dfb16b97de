"""Reads the ballots of the hobby's polls, counts them, and lays the results out as tables."""
