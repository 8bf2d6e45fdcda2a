"""The code on a printed sheet. One half names the character for good; the other can be spoiled.

A spoiled code can only ask the GM. Renewing the invitation spoils all, and removing a player spoils theirs.
"""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Character

HALF = 20


def _half(character: Character, salt: str = "") -> str:
    signed = f"{character.campaign_id} {character.key} {salt}"
    return salted_hmac("paper", signed, algorithm="sha256").hexdigest()[:HALF]


def _inviting_half(character: Character) -> str:
    return _half(character, character.campaign.paper_salt + character.paper_salt)


def path(character: Character) -> str:
    return reverse("claim", args=[character.id, _half(character) + _inviting_half(character)])


def names(code: str, character: Character) -> bool:
    return constant_time_compare(code[:HALF], _half(character))


def invites(code: str, character: Character) -> bool:
    return constant_time_compare(code[HALF:], _inviting_half(character))
