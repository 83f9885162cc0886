"""Votes, disputes and doubts."""
