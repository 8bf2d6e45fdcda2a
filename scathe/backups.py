"""Copies of the embedded database: `scathe backup`, `scathe restore`, and one before any migration."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from scathe import data, peers
from scathe.environment import Unworkable


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise Unworkable("This is for the embedded database. With PostgreSQL, use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def _new_name(occasion: str, folder: Path | None = None) -> Path:
    folder = folder or data.folder() / "backups"
    folder.mkdir(exist_ok=True)
    stem = f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _copied(source: Path, beside: Path) -> Iterator[Path]:
    """One moment of a database that may be in use, in a single file that has yet to be given its name."""
    with tempfile.TemporaryDirectory(prefix=".scathe-", dir=beside.parent) as folder:
        copy = Path(folder, "copy")
        copy.touch(mode=0o600)
        reading = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
        with closing(reading), closing(sqlite3.connect(copy)) as writing:
            reading.backup(writing)
            writing.execute("PRAGMA journal_mode=DELETE")
        yield copy


def back_up(target: Path | None) -> Path:
    if not (source := _database()).exists():
        raise Unworkable(f"There is nothing to back up in {source.parent}: name the folder with --data.")
    if not target or target.is_dir():
        target = _new_name("scathe", target)
    if target.exists():
        raise Unworkable(f"{target} already exists: choose another name.")
    try:
        with _copied(source, target) as copy:
            return copy.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Unworkable(f"No backup was made at {target} ({data.reason(error)}).") from None


def before_migrating(plan: list[object], **signal: Any) -> None:
    if plan and connection.vendor == "sqlite" and MigrationRecorder(connection).applied_migrations():
        print(f"Backed up before upgrading: {back_up(_new_name('before-upgrade'))}", flush=True)


def bring_up_to_date() -> None:
    """Migrate the database and, if it was restored by whatever means, revoke what was revoked since."""
    from campaigns import revoking

    try:
        call_command("migrate", interactive=False, verbosity=0)
        revoking.repeat_forgotten()
    except DatabaseError as error:
        raise Unworkable(
            f"Scathe cannot use its database ({data.reason(error)}): "
            "check that it may write there, or restore a backup."
        ) from None


def _forget_what_is_gone(copy: Path, present: Path) -> None:
    """For a backup from before revocations were written down: the present database shows what they were."""
    if not present.exists():
        return
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as old:
        old.execute("ATTACH ? AS now", [str(present)])
        old.executescript(
            """
            BEGIN;
            CREATE TEMP TABLE gone AS SELECT id FROM main.campaigns_seat
                WHERE id NOT IN (SELECT id FROM now.campaigns_seat) AND role IN ('gm', 'player')
                AND campaign_id IN (SELECT id FROM now.campaigns_campaign);
            DELETE FROM main.campaigns_pass WHERE seat_id IN gone OR (
                seat_id IN (SELECT id FROM now.campaigns_seat)
                AND (seat_id, digest) NOT IN (SELECT seat_id, digest FROM now.campaigns_pass));
            UPDATE main.campaigns_character SET seat_id = NULL WHERE seat_id IN gone;
            DELETE FROM main.campaigns_seat WHERE id IN gone;
            UPDATE main.campaigns_seat AS old SET salt = new.salt
                FROM now.campaigns_seat AS new WHERE new.id = old.id;
            UPDATE main.campaigns_campaign AS old SET invitation = new.invitation, code = new.code
                FROM now.campaigns_campaign AS new WHERE new.id = old.id;
            COMMIT;
            """
        )


def _examine(copy: Path) -> set[tuple[str, str]]:
    """Returns the migrations that it has had."""
    with closing(sqlite3.connect(copy)) as database:
        if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        database.execute("SELECT 1 FROM campaigns_campaign, combat_logentry LIMIT 1")
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None).disk_migrations):
        raise Unworkable("That backup was made by a newer Scathe: upgrade this one first.")
    return applied


def _set_aside(database: Path) -> Path | None:
    """Moved, not copied: it may be too damaged to read, which is when people restore."""
    if not database.exists():
        return None
    with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as present:
        present.execute("PRAGMA journal_mode=DELETE")
    kept = _new_name("before-restore")
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            shutil.move(f"{database}{ending}", f"{kept}{ending}")
    return kept


def restore(backup: Path) -> Path | None:
    """Returns where the data that it replaced is kept."""
    database = _database()
    if not backup.is_file():
        raise Unworkable(f"There is no file {backup}.")
    with data.setting_up():
        if peers.on_sqlite():
            raise Unworkable("Scathe is running on this data: stop it, then restore.")
        try:
            with _copied(backup, database) as copy:
                if ("campaigns", "0003_revocations") not in _examine(copy):
                    _forget_what_is_gone(copy, database)
                kept = _set_aside(database)
                copy.rename(database)
        except sqlite3.Error as error:
            raise Unworkable(
                f"{backup} is not a usable Scathe backup ({error}), so nothing changed."
            ) from None
        bring_up_to_date()
    return kept
