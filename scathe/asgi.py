"""The ASGI application: static files, pages and sockets."""

import os
import shutil

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from servestatic import ServeStaticASGI

from scathe import data, peers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scathe.settings")
pages = get_asgi_application()

# Models need the apps that the line above loads.
from combat.live.queueing import TakingTurns  # noqa: E402
from combat.urls import socket_patterns  # noqa: E402

peers.join()
with data.setting_up():
    if not (ready := settings.STATIC_ROOT.with_suffix(".ready")).exists():
        shutil.rmtree(settings.STATIC_ROOT.parent, ignore_errors=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        ready.touch()

files_and_pages = ServeStaticASGI(
    TakingTurns(pages), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, immutable_file_test=".*"
)
application = ProtocolTypeRouter({"http": files_and_pages, "websocket": URLRouter(socket_patterns)})
