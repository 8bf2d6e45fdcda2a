"""Deleting a campaign a little at a time, since SQLite makes every other table wait for each transaction."""

import time
from typing import Any

from django.db.models import ManyToOneRel, QuerySet

from campaigns.models import Campaign, Pass, Role, new_id
from campaigns.seating import seating_changed

BATCH = 400
# A seat takes its passes with it, and gives up its characters.
SEATS_IN_A_BATCH = 20
PAUSE_SECONDS = 0.004


def _empty(rows: QuerySet[Any], batch: int) -> None:
    while ids := list(rows.order_by().values_list("pk", flat=True)[:batch]):
        rows.model.objects.filter(pk__in=ids).delete()
        time.sleep(PAUSE_SECONDS)


def _unseat_streams(campaign: Campaign) -> None:
    """Their seats stay, at no table, so that a link which lies over a video still shows nothing."""
    streams = campaign.seats.filter(role=Role.STREAM)
    Pass.objects.filter(seat__in=streams).delete()
    streams.update(campaign=None, salt=new_id())


def erase(campaign: Campaign) -> None:
    """Its seats go first, so that if this is cut off, what is left is out of everyone's reach."""
    campaign_id = campaign.id
    if campaign.seats.exists():
        _unseat_streams(campaign)
        _empty(campaign.seats.all(), SEATS_IN_A_BATCH)
        seating_changed(campaign_id, "")
    for relation in Campaign._meta.related_objects:
        if isinstance(relation, ManyToOneRel):
            _empty(relation.related_model._default_manager.filter(**{relation.field.name: campaign}), BATCH)
    campaign.delete()
    seating_changed(campaign_id, "")
