"""Django's settings, driven by the environment. None of it needs setting on a laptop."""

import hashlib
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scathe import data
from scathe.addresses import OwnHosts

DATA_DIR = data.folder()
PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout keeps them beside it.
FILES_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

SECRET_KEY = os.environ.get("SCATHE_SECRET_KEY") or data.secret_key()
DEBUG = os.environ.get("SCATHE_DEBUG") == "1"

PUBLIC_URL = os.environ.get("SCATHE_PUBLIC_URL", "").rstrip("/")
# Where phones reach a laptop. The `scathe` command sets it from the address that it listens on.
LOCAL_URL = os.environ.get("SCATHE_LOCAL_URL", "")
ALLOWED_HOSTS = OwnHosts(*filter(None, [urlsplit(PUBLIC_URL).hostname, urlsplit(LOCAL_URL).hostname]))
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "scathe.errors.form_expired"
SECURE_REFERRER_POLICY = "strict-origin"

ANYONE_CREATES = os.environ.get("SCATHE_CREATORS", "host").lower() == "anyone"
COMMANDS_PER_SECOND = float(os.environ.get("SCATHE_COMMANDS_PER_SECOND", "20"))

INSTALLED_APPS = ["daphne", "django.contrib.staticfiles", "campaigns", "combat"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "scathe.headers.GuardHeaders",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "scathe.urls"
ASGI_APPLICATION = "scathe.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [FILES_DIR / "templates"],
        "OPTIONS": {"environment": "combat.templating.environment"},
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "scathe.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATICFILES_DIRS = [FILES_DIR / "static"]
# The address changes with the content, so browsers may keep static files for good.
_static_files = sorted(path for path in STATICFILES_DIRS[0].rglob("*") if path.is_file())
_static_version = hashlib.sha256(b"".join(path.read_bytes() for path in _static_files)).hexdigest()[:10]
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA_DIR / "static" / _static_version
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
}
