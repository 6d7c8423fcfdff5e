"""Probabilities, their scoring, tuning and simulation. Pure."""
