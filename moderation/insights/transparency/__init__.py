"""The transparency report: what was reported, removed and appealed in a period."""
