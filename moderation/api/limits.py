"""The most that one request may hold. moderation.files.limits has the limits of a single post."""

MAX_POSTS = 1000
# Scoring inside a request holds one of the web server's threads.
MAX_SCORED_CHARACTERS = 200_000
MAX_EXTRA_BYTES = 10_000
