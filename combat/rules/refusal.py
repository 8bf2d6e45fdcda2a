"""The one way a command fails."""


class Refusal(Exception):
    """A command that changes nothing, with a sentence for the person who sent it."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field
