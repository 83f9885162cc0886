"""Appeals against removals."""
