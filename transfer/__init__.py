"""Bringing characters and foes in, and taking a campaign out."""
