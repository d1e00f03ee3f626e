"""Compares what a student says with the key, in plain code."""

from pedagogy.marker.marking import Marking, Verdict, can_mark, mark
from pedagogy.marker.standing import Standing, review

__all__ = ["Marking", "Standing", "Verdict", "can_mark", "mark", "review"]
