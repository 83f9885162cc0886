"""Scored word lists: normalising, matching and expansion. Needs no Django."""
