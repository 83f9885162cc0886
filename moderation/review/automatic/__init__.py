"""Removal without a moderator, above a score that an admin has chosen."""
