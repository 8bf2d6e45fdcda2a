"""Reading settings from the environment, and refusing those that cannot work."""

import math
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/*")


class Unworkable(ImproperlyConfigured):
    """One sentence for the person who starts Scathe: what is wrong, and what to do."""


def public_url() -> str:
    """Spelt as a browser spells an Origin, because the two are compared."""
    if not (given := os.environ.get("SCATHE_PUBLIC_URL", "").strip()):
        return ""
    if not (found := _ORIGIN.fullmatch(given.lower())) or int(found[3] or 0) > 65535:
        raise Unworkable(
            "SCATHE_PUBLIC_URL must be an address with no path, such as https://scathe.example.org."
        )
    scheme, host, port = found.groups()
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def anyone_creates() -> bool:
    creators = (os.environ.get("SCATHE_CREATORS") or "host").lower()
    if creators not in ("host", "anyone"):
        raise Unworkable('SCATHE_CREATORS must be "host" or "anyone".')
    return creators == "anyone"


def commands_per_second() -> float:
    try:
        rate = float(os.environ.get("SCATHE_COMMANDS_PER_SECOND") or 20)
    except ValueError:
        rate = 0
    if not 0 < rate < math.inf:
        raise Unworkable("SCATHE_COMMANDS_PER_SECOND must be a number above 0.")
    return rate


def _require_extra(variable: str, module: str) -> None:
    if not find_spec(module):
        raise Unworkable(f'{variable} needs Scathe’s "server" extra: install it as scathe[server].')


def redis_url() -> str:
    if url := os.environ.get("REDIS_URL", ""):
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise Unworkable("REDIS_URL must look like redis://127.0.0.1:6379.")
        _require_extra("REDIS_URL", "channels_redis")
    return url


def database(folder: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return _sqlite(folder / "scathe.sqlite3")
    # The address is never repeated in a refusal, since it may hold a password.
    unreadable = Unworkable(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    )
    try:
        scheme, given = urlsplit(url).scheme, dict[str, Any](dj_database_url.parse(url))
    except ValueError:
        raise unreadable from None
    if scheme == "sqlite" and given["NAME"] not in ("", ":memory:"):
        return _sqlite(Path(given["NAME"]).resolve())
    if scheme not in ("postgres", "postgresql") or not given["NAME"]:
        raise unreadable
    _require_extra("DATABASE_URL", "psycopg_pool")
    options = {
        # A database that has gone silent must fail a command, so that its sender is told.
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        # Giving up soon keeps the pool from backing off for minutes after an outage.
        "pool": {"min_size": 1, "max_size": 10, "timeout": 10, "reconnect_timeout": 2},
    }
    return given | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | given.get("OPTIONS", {})}


def _sqlite(file: Path) -> dict[str, Any]:
    options = {
        # On a Mac, a plain sync leaves the write in the drive's cache. Other systems ignore fullfsync.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
