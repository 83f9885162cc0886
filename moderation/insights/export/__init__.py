"""Every post with its label, as a stream that can be imported again."""
