"""What happens at a table: the log, the one write path, undo and the screens."""
