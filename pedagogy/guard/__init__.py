"""Reads each piece of a reply before the student can, and holds what would hand over their work."""

from pedagogy.guard.guard import Guard
from pedagogy.guard.holds import Hold, Watched

__all__ = ["Guard", "Hold", "Watched"]
