"""Scores the guard, the marker and whole conversations on case files."""
