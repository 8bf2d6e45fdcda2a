"""The data folder, which holds the database, the secret key and the prepared static files."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def location() -> Path:
    return Path(os.environ.get("SCATHE_DATA") or user_data_path("scathe", appauthor=False)).expanduser()


def folder() -> Path:
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    return location().resolve()


def reason(error: Exception) -> str:
    """Why a file or database failed, in a few words."""
    return str(getattr(error, "strerror", None) or error).partition("\n")[0]


def setting_up() -> FileLock:
    """Held while the folder is prepared, so that processes which start together take turns."""
    return FileLock(folder() / "setup.lock")


def secret_key() -> str:
    path = folder() / "secret.key"
    with setting_up():
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
