"""Django's settings, driven by the environment. None of it needs setting on a laptop."""

import hashlib
import os
import re
from pathlib import Path

from campaigns.addresses import OwnHosts
from scathe import data, environment

DATA_DIR = data.folder()
PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout keeps them beside it.
FILES_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

SECRET_KEY = os.environ.get("SCATHE_SECRET_KEY") or data.secret_key()
DEBUG = os.environ.get("SCATHE_DEBUG") == "1"

PUBLIC_URL = environment.public_url()
# Set by the `scathe` command, from its --host and --port.
LISTEN_URL = os.environ.get("SCATHE_LISTEN_URL", "")
ALLOWED_HOSTS = OwnHosts(*(re.sub(r"^https?://|:\d+$", "", url) for url in (PUBLIC_URL, LISTEN_URL) if url))
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "scathe.errors.form_expired"
SECURE_REFERRER_POLICY = "strict-origin"

# A proxy or tunnel ends the TLS. Whoever forges this header only sends their own traffic in the clear.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload lists ask for a year, so nobody can put the host's domain on one for good.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

ANYONE_CREATES = environment.anyone_creates()
COMMANDS_PER_SECOND = environment.commands_per_second()

INSTALLED_APPS = ["daphne", "django.contrib.staticfiles", "campaigns", "combat", "transfer", "scathe"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "scathe.headers.keep_to_https",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scathe.headers.guard_headers",
]
ROOT_URLCONF = "scathe.urls"
ASGI_APPLICATION = "scathe.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [FILES_DIR / "templates"],
        "OPTIONS": {"environment": "combat.screens.templating.environment"},
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL := environment.redis_url():
    CHANNEL_LAYERS = {
        "default": {
            # The other Redis layer times out on a quiet table.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_keepalive": True}], "prefix": "scathe"},
        }
    }

STATICFILES_DIRS = [FILES_DIR / "static"]
# The address changes with the content, so browsers may keep static files for good.
_static_files = sorted(path for path in STATICFILES_DIRS[0].rglob("*") if path.is_file())
_static_version = hashlib.sha256(b"".join(path.read_bytes() for path in _static_files)).hexdigest()[:10]
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA_DIR / "static" / _static_version
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"class": "scathe.logs.WithoutLinks", "format": "%(asctime)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        # Naming these takes away their own handlers, which would print links.
        "django": {"level": "INFO" if DEBUG else "ERROR"},
        "django.channels.server": {"level": "INFO"},
        # The relay reports an outage once. This would add a traceback every second.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}
