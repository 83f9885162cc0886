"""The default model: the fast model clears the plainly harmless posts, and a transformer reads the rest."""
