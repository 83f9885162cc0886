"""The policy, and posts with their revisions, labels and outcomes."""
