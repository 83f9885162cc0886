"""Bringing a file of posts in, and taking it out again."""
