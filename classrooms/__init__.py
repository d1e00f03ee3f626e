"""Classes, their students and their assignments."""
