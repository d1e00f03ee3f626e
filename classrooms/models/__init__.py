from classrooms.models.assignment import Assignment, Problem
from classrooms.models.classroom import Classroom, Membership

__all__ = ["Assignment", "Classroom", "Membership", "Problem"]
