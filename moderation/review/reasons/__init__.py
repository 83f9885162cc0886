"""Statements of reasons: what the author of a removed post is told."""
