"""Erasing posts and authors, on request or after the retention period."""
