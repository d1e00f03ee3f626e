"""Pages and the forms that they post."""
