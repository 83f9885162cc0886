"""Turns the figures into charts, each with the same numbers as a table."""
