"""The JSON API, for bots and stream decks."""
