"""Play: the rules, their history, the screens and the live path between them."""
