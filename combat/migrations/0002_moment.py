"""Gives each entry its moment, which format 1 left to be found in the entry's JSON."""

import json
from typing import Any

from django.db import migrations, models

BATCH = 2000
QUIET, PLAY, DEATH = range(3)


def _moment(entry: dict[str, Any]) -> int:
    lines = entry.get("lines", ())
    if any(line.get("mood") == "death" for line in lines):
        return DEATH
    played = entry["name"] != "tick" and any(line.get("mood") or line.get("taken") for line in lines)
    return PLAY if played else QUIET


def mark_moments(apps: Any, schema_editor: Any) -> None:
    entries, last = apps.get_model("combat", "LogEntry").objects, 0
    while rows := list(entries.filter(id__gt=last).order_by("id").values_list("id", "data")[:BATCH]):
        moments = {number: _moment(json.loads(data)) for number, data in rows}
        for moment in (PLAY, DEATH):
            entries.filter(id__in=[n for n, found in moments.items() if found == moment]).update(
                moment=moment
            )
        last = rows[-1][0]


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="logentry",
            name="moment",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Quiet"), (1, "Play"), (2, "Death")], default=0
            ),
        ),
        migrations.RunPython(mark_moments, migrations.RunPython.noop),
    ]
