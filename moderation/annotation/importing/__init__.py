"""Bringing in votes that were cast elsewhere."""
