"""Writes down what old records gain from their rulebook's upgrade, which used to run as they opened."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations
from msgspec.json import decode, encode

from combat.history import patches, versions
from combat.history.upgrading import Upgrading
from combat.rules.records import Record
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Rulebook

BATCH = 500
MARKERS = ("mentioned", "relied on")


def _oldest_first(stored: Any) -> Iterator[tuple[int, str]]:
    last = 0
    while rows := list(stored.filter(seq__gt=last).order_by("seq").values_list("seq", "state")[:BATCH]):
        yield from rows
        last = rows[-1][0]


def _upgrade(book: Rulebook, row: Any, stored: Any) -> None:
    """One record: its row, and its versions."""
    key, upgrading = row.key, Upgrading(book)
    record: Record | None = None
    seq = 0
    for seq, state in _oldest_first(stored):
        before = record if key in upgrading.shifted else None
        if not state.startswith("["):
            record = upgrading.whole(key, book.decode(key, state))
        elif before:
            record = upgrading.patched(key, before, decode(state))
        if key in upgrading.shifted:
            patch = patches.between(before, record)
            stored.filter(seq=seq).update(state=versions.stored(seq, encode(record).decode(), patch))
    replayed = key in upgrading.shifted
    present = upgrading.whole(key, book.decode(key, row.state))
    if replayed or key in upgrading.shifted:
        # The row is what was played with, so the history must end in just that.
        row.state = encode(present).decode()
        row.save(update_fields=["state"])
        stored.filter(seq=seq).update(state=row.state)


def upgrade_records(apps: Any, schema_editor: Any) -> None:
    every_version = apps.get_model("combat", "Version").objects.exclude(state__in=MARKERS)
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        if not (book := RULEBOOKS.get(campaign.rulebook)) or not book.derived:
            continue
        for model in (apps.get_model("campaigns", "Character"), apps.get_model("combat", "TableRecord")):
            for row in model.objects.filter(campaign=campaign):
                _upgrade(book, row, every_version.filter(campaign=campaign, key=row.key))


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_moment"), ("campaigns", "0004_format_2")]

    operations = [migrations.RunPython(upgrade_records, migrations.RunPython.noop)]
