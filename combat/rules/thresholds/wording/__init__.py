"""What the screens and programs are told of a sheet or a move."""
