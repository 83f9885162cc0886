"""Offensive-language classifiers and their statistics. Needs no Django."""
