"""Measurements and fault runs. None of it is shipped."""
