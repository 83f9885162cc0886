"""Flagdesk's own REST API."""
