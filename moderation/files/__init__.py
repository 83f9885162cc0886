"""Reads and writes users' files. Needs no database."""
