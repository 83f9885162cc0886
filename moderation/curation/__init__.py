"""The site's terms and their versions."""
