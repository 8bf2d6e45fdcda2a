"""The pages for getting to a table, and for managing who is at it."""
