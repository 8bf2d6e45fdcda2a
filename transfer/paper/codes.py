"""The code on a printed sheet. One half names the character for good; the other lasts as the invitation does.

Removing a player renews the invitation, so from then on their paper can only ask the GM.
"""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Character

HALF = 20


def _half(character: Character, invitation: str = "") -> str:
    signed = f"{character.campaign_id} {character.key} {invitation}"
    return salted_hmac("paper", signed, algorithm="sha256").hexdigest()[:HALF]


def path(character: Character) -> str:
    return reverse(
        "claim", args=[character.id, _half(character) + _half(character, character.campaign.invitation)]
    )


def names(code: str, character: Character) -> bool:
    return constant_time_compare(code[:HALF], _half(character))


def invites(code: str, character: Character) -> bool:
    return constant_time_compare(code[HALF:], _half(character, character.campaign.invitation))
