"""Starting a campaign."""

import time
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, Role, Seat
from combat.history import entries, store
from combat.live.state import chance
from combat.rules.rulebook import Rulebook
from combat.rules.shared import begin
from combat.rules.table import Table
from combat.rules.turn import GM


def create(name: str, book: Rulebook, switches: Mapping[str, Any], *, sample: bool = False) -> Seat:
    """A campaign with its first entry. Returns the GM's seat."""
    turn = book.play(Table(), GM, begin(book, switches, sample=sample), seq=1, now=time.time(), chance=chance)
    with transaction.atomic():
        campaign = Campaign.objects.create(name=name, rulebook=book.key)
        store.commit([entries.written(campaign.id, turn, command=entries.BEGIN, name=entries.BEGIN, seat="")])
        return campaign.seats.create(role=Role.GM)


def sample(book: Rulebook) -> Seat:
    return create(book.sample_name, book, {}, sample=True)
