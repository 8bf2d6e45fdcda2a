"""Every address."""

from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("combat.urls")),
    path("", include("combat.evening.urls")),
    path("", include("combat.transfer.urls")),
    path("", include("combat.transfer.importing.urls")),
    path("", include("combat.api.urls")),
]

handler400 = "scathe.errors.bad_request"
handler403 = "scathe.errors.no_seat"
handler404 = "scathe.errors.not_found"
handler500 = "scathe.errors.server_error"
