"""What features and moves are made of. None of it changes a table."""
