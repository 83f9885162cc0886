"""The Flagdesk Django project."""
