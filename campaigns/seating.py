"""Who sits where in one campaign, as one value that a live table keeps in memory."""

from collections import Counter, defaultdict

from django.dispatch import Signal
from msgspec import Struct

from campaigns import tunnel
from campaigns.models import Campaign, Character, Knock, Pass, Seat

changed = Signal()


class Knocking(Struct, frozen=True):
    id: int
    key: str
    name: str
    number: int
    device: str
    # Another device says the same.
    contested: bool


class Seating(Struct, frozen=True):
    name: str
    rulebook: str
    invitation: str
    code: str
    roles: dict[str, str]
    owns: dict[str, frozenset[str]]
    owner: dict[str, str]
    passes: frozenset[int]
    knocks: tuple[Knocking, ...]
    # What is wrong with playing over the internet, for the GM.
    trouble: str = ""


def seating_changed(campaign_id: str, what: str) -> None:
    """Tell the live table, once the change is committed. `what` goes into the GM's log."""
    changed.send(Campaign, campaign_id=campaign_id, what=what)


def _knocking(knock: Knock, contested: bool) -> Knocking:
    return Knocking(knock.id, knock.character.key, knock.character.name, knock.number, knock.label, contested)


def load(campaign_id: str) -> Seating | None:
    campaign = Campaign.objects.filter(id=campaign_id).first()
    if not campaign:
        return None
    played = Character.objects.filter(campaign=campaign, seat__isnull=False)
    owner: dict[str, str] = {key: str(seat) for key, seat in played.values_list("key", "seat")}
    owns = defaultdict(set)
    for key, seat in owner.items():
        owns[seat].add(key)
    knocks = Knock.objects.filter(campaign=campaign).select_related("character").order_by("id")
    asked = Counter(knock.character.seat_id or knock.character.key for knock in knocks)
    return Seating(
        name=campaign.name,
        rulebook=campaign.rulebook,
        invitation=campaign.invitation,
        code=campaign.code,
        roles=dict(Seat.objects.filter(campaign=campaign).values_list("id", "role")),
        owns={seat: frozenset(keys) for seat, keys in owns.items()},
        owner=owner,
        passes=frozenset(Pass.objects.filter(seat__campaign=campaign).values_list("id", flat=True)),
        knocks=tuple(
            _knocking(knock, asked[knock.character.seat_id or knock.character.key] > 1) for knock in knocks
        ),
        trouble=tunnel.state.trouble,
    )
