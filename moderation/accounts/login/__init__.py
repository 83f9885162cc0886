"""Logging in: the password, the optional code from an authenticator app, and limits on guessing."""
