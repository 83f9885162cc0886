"""Sending events to the platforms' receivers."""
