"""Training on the stored labels, and comparing the result with the active model."""
