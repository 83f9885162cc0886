"""The Models pages. They show stored posts, which only an app above `annotation` can do."""
