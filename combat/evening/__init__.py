"""The table display, and the recap of an evening."""
