"""The processes that serve one database, and whether one more can work beside them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from filelock import FileLock, Timeout

from scathe import data
from scathe.environment import Unworkable

# Any number, for PostgreSQL's advisory lock.
_STARTING = 0x5CA7E
# A process wears its badge on a file lock or a connection, so the badge goes however the process ends.
_worn: list[object] = []


def _badge() -> str:
    key = salted_hmac("peers", "key").hexdigest()[:12]
    return f"scathe-{'relayed' if settings.REDIS_URL else 'alone'}-{key}"


def _compare(others: list[str]) -> None:
    if any("-alone-" in badge for badge in others) or (others and not settings.REDIS_URL):
        raise Unworkable(
            "Scathe is already running on this data: use that one, or choose other data, "
            "or give every process the same REDIS_URL so that they hear each other."
        )
    if any(badge != _badge() for badge in others):
        raise Unworkable(
            "Another process on this database has a different secret key, so each would turn away "
            "the other’s players: give them all the same SCATHE_SECRET_KEY."
        )


def _badge_folder() -> Path:
    folder = Path(f"{connection.settings_dict['NAME']}.serving")
    folder.mkdir(exist_ok=True)
    return folder


def on_sqlite() -> list[str]:
    """The badges of the running processes. Call it while setting up."""
    badges = []
    for path in _badge_folder().iterdir():
        try:
            with FileLock(path, blocking=False):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            badges.append(path.stem)
    return badges


@contextmanager
def _joining_sqlite() -> Iterator[None]:
    with data.setting_up():
        _compare(on_sqlite())
        lock = FileLock(_badge_folder() / f"{_badge()}.{secrets.token_hex(4)}", thread_local=False)
        lock.acquire()
        _worn.append(lock)
        yield


@contextmanager
def _joining_postgres() -> Iterator[None]:
    import psycopg

    try:
        own = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = data.reason(error)
        raise Unworkable(f"Scathe cannot reach the database in DATABASE_URL ({reason}).") from None
    own.execute("SELECT pg_advisory_lock(%s)", [_STARTING])
    others = own.execute(
        "SELECT application_name FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name ~ '^scathe-(alone|relayed)-'"
    )
    _compare([badge for (badge,) in others])
    own.execute("SELECT set_config('application_name', %s, false)", [_badge()])
    _worn.append(own)
    # Every later connection wears it too, so it outlasts a restart of the database.
    connection.settings_dict["OPTIONS"]["application_name"] = _badge()
    yield
    own.execute("SELECT pg_advisory_unlock(%s)", [_STARTING])


def _reach_redis() -> None:
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise Unworkable(f"Scathe cannot reach the Redis in REDIS_URL ({str(error).rstrip('.')}).") from None


@contextmanager
def joining() -> Iterator[None]:
    """Become one of the serving processes, or refuse. Those that start together take turns inside."""
    if settings.REDIS_URL:
        _reach_redis()
    with _joining_sqlite() if connection.vendor == "sqlite" else _joining_postgres():
        yield


def join() -> None:
    """For a server other than the `scathe` command, which has joined by now."""
    if not _worn:
        with joining():
            pass
