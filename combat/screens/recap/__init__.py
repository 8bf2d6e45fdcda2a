"""The story of one session of play, worked out from the log."""
