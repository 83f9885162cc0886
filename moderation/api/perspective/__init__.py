"""The Perspective API's format."""
