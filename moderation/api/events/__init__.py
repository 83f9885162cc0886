"""Changes of outcome as platforms see them, in the feed and in webhooks."""
