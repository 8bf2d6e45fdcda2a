"""A decision names what was seen, so that one which waited for a signal cannot settle something else."""

from zlib import crc32

from combat.rules.refusal import Refusal


def digest(*shown: object) -> str:
    return f"{crc32(repr(shown).encode()):08x}"


def require_seen(seen: str, present: str, what: str) -> None:
    """A program that does not say what it saw decides on whatever is there."""
    if seen and seen != present:
        raise Refusal(f"Nothing was decided: {what} changed meanwhile. Look again, and choose.")
