"""What teachers and joining students fill in."""
