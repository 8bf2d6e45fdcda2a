"""The addresses of a table. Under a seat's own address, templates link to each other relatively."""

from typing import Any

from django.urls import path

from combat.live.consumer import TableConsumer
from combat.views import displays, host, over_limits, recap, seat, undo, worker

urlpatterns = [
    path("host/", host.host, name="host"),
    path("host/sample/<slug:rulebook>", host.sample, name="sample"),
    path("s/<slug:seat>/", seat.screen, name="screen"),
    path("s/<slug:seat>/panel/<slug:name>", seat.panel, name="panel"),
    path("s/<slug:seat>/panel/<slug:name>/<slug:key>", seat.panel, name="record_panel"),
    path("s/<slug:seat>/worker", worker.worker, name="worker"),
    path("s/<slug:seat>/log", seat.older, name="log"),
    path("s/<slug:seat>/log/<int:up_to>", seat.older, name="older"),
    path("s/<slug:seat>/undo/<int:seq>", undo.choose, name="undo"),
    path("s/<slug:seat>/over-limits", over_limits.cut_to_fit, name="over_limits"),
    path("s/<slug:seat>/displays", displays.panel, name="displays"),
    path("s/<slug:seat>/displays/short", displays.short_address, name="short_display_link"),
    path("s/<slug:seat>/displays/<slug:role>", displays.make_link, name="make_display_link"),
    path("s/<slug:seat>/displays/<slug:role>/replace", displays.replace_link, name="replace_display_link"),
    path("s/<slug:seat>/invitation", displays.invitation, name="display_invitation"),
    path("s/<slug:seat>/recap", recap.recap, name="recap"),
    path("s/<slug:seat>/recap.html", recap.players_file, name="players_recap"),
]
socket_patterns: list[Any] = [path("s/<slug:seat>/live", TableConsumer.as_asgi())]  # type: ignore[arg-type]
