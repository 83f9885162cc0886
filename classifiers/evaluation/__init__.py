"""How good a model is: metrics with intervals, validation protocols, error types, charts and reports."""
