"""Tables in play: the write path, who sees what, and the pushes to each screen."""
