"""The host's commands other than serving: `backup`, `restore` and `link`."""

from pathlib import Path

import django
from django.conf import settings
from django.db import Error

from scathe import backups, data
from scathe.environment import Unworkable


def backup(file: Path | None) -> None:
    django.setup()
    print(f"Backed up to {backups.back_up(file)}")


def restore(file: Path) -> None:
    django.setup()
    kept = backups.restore(file)
    print(f"Restored {file}." + (f" What it replaced is kept as {kept}" if kept else ""))


def link(port: int, *, replace: bool) -> None:
    django.setup()
    from campaigns import links

    try:
        host = links.host_seat()
    except Error as error:
        reason = data.reason(error)
        raise Unworkable(
            f"No link was found ({reason}): use the same data and settings as the server."
        ) from None
    if replace:
        links.replace_link(host)
    print(f"Host: {settings.PUBLIC_URL or f'http://localhost:{port}'}{links.seat_link(host)}")
