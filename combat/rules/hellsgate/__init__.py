"""Hell's Gate: shouted calls, an Armor Rating, and five steps down from consciousness."""
