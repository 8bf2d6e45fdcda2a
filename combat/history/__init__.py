"""The history of a campaign: its log, how it is stored, and undo."""
