"""How Meno teaches, in plain Python."""
