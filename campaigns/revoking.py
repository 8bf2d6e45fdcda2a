"""Taking a way in away, so that restoring a backup cannot give it back.

Each revocation is also a line in a file in the data folder. A database that lacks one is given it again.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import Model

from campaigns.models import Campaign, Character, Pass, Revocation, Role, Seat, new_code, new_id, new_token

Line = dict[str, Any]


def _file() -> Path:
    return Path(settings.DATA_DIR, "revoked.jsonl")


def _line(model: type[Model], where: Line, values: Line | None = None, /, **told: str) -> Line:
    """Rows to be given new values or, with none, deleted."""
    return {"id": new_token(), "model": model.__name__, "where": where, "values": values, "told": told}


def _apply(line: Line) -> None:
    rows = apps.get_model("campaigns", line["model"]).objects.filter(**line["where"])
    if line["values"]:
        rows.update(**line["values"])
    else:
        rows.delete()
    Revocation.objects.create(id=line["id"], **line["told"])


def _append(lines: list[Line]) -> None:
    _file().touch(mode=0o600)
    with _file().open("a") as file:
        # The break comes first, so that a line which a crash cut short spoils no other.
        file.write("".join(f"\n{json.dumps(line)}" for line in lines))
        file.flush()
        os.fsync(file.fileno())


@transaction.atomic
def _revoke(*lines: Line) -> None:
    for line in lines:
        _apply(line)
    transaction.on_commit(lambda: _append([*lines]))


@transaction.atomic
def repeat_forgotten() -> None:
    """Revoke again whatever was revoked after this database was copied."""
    known = set(Revocation.objects.values_list("id", flat=True))
    for text in _file().read_text().splitlines() if _file().exists() else ():
        with suppress(json.JSONDecodeError):
            if (line := json.loads(text))["id"] not in known:
                _apply(line)


def sign_out(passes: Iterable[Pass], reason: Revocation.Reason = Revocation.Reason.SIGNED_OUT) -> None:
    lines = []
    for held in passes:
        told = {"digest": held.digest, "campaign": held.seat.campaign_id or "", "seat": held.seat_id}
        lines.append(_line(Pass, {"seat": held.seat_id, "digest": held.digest}, reason=reason, **told))
    _revoke(*lines)


@transaction.atomic
def replace_link(seat: Seat) -> None:
    seat.salt = new_id()
    _revoke(_line(Seat, {"id": seat.id}, {"salt": seat.salt}))
    sign_out(seat.passes.all())


def renew_invitation(campaign: Campaign, *, paper: bool) -> None:
    values = {"invitation": new_token(), "code": new_code()} | ({"paper_salt": new_token()} if paper else {})
    _revoke(_line(Campaign, {"id": campaign.id}, values))
    campaign.refresh_from_db()
    campaign.knocks.all().delete()


def free(character: Character) -> None:
    if seat := character.seat:
        seat.freed = sorted({*seat.freed, character.key})
        seat.save(update_fields=["freed"])
        _revoke(_line(Character, {"seat": seat.id, "key": character.key}, {"seat": None}))


@transaction.atomic
def drop_seat(seat: Seat, reason: Revocation.Reason) -> None:
    """With it go its devices and tokens, and the codes of the sheets that it could print."""
    sign_out(seat.passes.all(), reason)
    played = [*seat.freed, *seat.characters.values_list("key", flat=True)]
    _revoke(
        _line(Character, {"campaign": seat.campaign_id, "key__in": played}, {"paper_salt": new_id()}),
        _line(Seat, {"id": seat.id}),
    )


@transaction.atomic
def remove(campaign: Campaign, seats: list[Seat]) -> None:
    """Whatever else they knew is renewed: the invitation and, for a GM, all paper and the screens' links."""
    knew_all = any(seat.role == Role.GM for seat in seats)
    for seat in seats:
        drop_seat(seat, Revocation.Reason.REMOVED)
    renew_invitation(campaign, paper=knew_all)
    for screen in campaign.seats.filter(role__in=(Role.DISPLAY, Role.STREAM)) if knew_all else ():
        replace_link(screen)
