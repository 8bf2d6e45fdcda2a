"""The addresses of a table. Under a seat's own address, templates link to each other relatively."""

from typing import Any

from django.urls import path

from combat.live.consumer import TableConsumer
from combat.views import host, table

urlpatterns = [
    path("host/", host.host, name="host"),
    path("host/sample/<slug:rulebook>", host.sample, name="sample"),
    path("s/<slug:seat>/", table.screen, name="screen"),
    path("s/<slug:seat>/panel/<slug:name>", table.panel, name="panel"),
    path("s/<slug:seat>/panel/<slug:name>/<slug:key>", table.panel, name="record_panel"),
    path("s/<slug:seat>/log", table.older, name="log"),
    path("s/<slug:seat>/log/<int:up_to>", table.older, name="older"),
]
socket_patterns: list[Any] = [path("s/<slug:seat>/live", TableConsumer.as_asgi())]  # type: ignore[arg-type]
