"""The contract for importing: what a file can describe, and what a rulebook's mapping builds with."""
