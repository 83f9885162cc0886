"""Random samples of what nobody would otherwise see, and the error rates that they give."""
