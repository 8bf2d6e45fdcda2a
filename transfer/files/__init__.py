"""Scathe's own files: a whole campaign, one character, and tables for a spreadsheet."""
