"""A limit on how fast one seat may send commands or previews."""

import time

from django.conf import settings

from combat.rules.refusal import Refusal

BURST_SECONDS = 3


class NotNow(Refusal):
    """Nothing is wrong with the command, and the sender should try it again with the same id."""


class RateLimit:
    def __init__(self, what: str) -> None:
        self._what = what
        self._busy_until: dict[str, float] = {}

    def admit(self, seat: str) -> None:
        now = time.monotonic()
        busy_until = max(now, self._busy_until.get(seat, now))
        if busy_until - now > BURST_SECONDS:
            raise NotNow(
                f"Too fast: a seat sends at most {settings.COMMANDS_PER_SECOND:g} {self._what} a second."
            )
        self._busy_until[seat] = busy_until + 1 / settings.COMMANDS_PER_SECOND
