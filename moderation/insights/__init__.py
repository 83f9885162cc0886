"""Plots, previews and exports. Only reads."""
