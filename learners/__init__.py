"""The learner record: what the tutor remembers of each student."""
