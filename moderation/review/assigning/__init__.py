"""Choosing the posts of an assignment, with the filters of the list."""
