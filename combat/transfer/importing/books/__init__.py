"""How items become records: one module a rulebook, named after its key, each with a MAPPING."""
