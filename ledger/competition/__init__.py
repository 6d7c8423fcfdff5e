"""Structures, fixtures, ties, points tables and tie-breakers. Pure."""
