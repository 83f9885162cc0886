"""The curation pages. They show hits and decisions, so they live above those; `curation` does the writing."""
