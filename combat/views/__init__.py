"""The pages of play: a seat's screen and panels, the display's links, the recap and the host's page."""
