"""What holds for the whole site: its settings, its model and what that model is used for."""
