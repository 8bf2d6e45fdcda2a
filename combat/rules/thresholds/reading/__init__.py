"""Turning features' text into moves, with the grammar."""
