"""The queue and moderators' decisions."""
