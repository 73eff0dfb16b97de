"""Reads each input sheet but Games, and keeps the roster of players' names."""
