"""Every address."""

from django.urls import include, path

from scathe import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("s/<slug:seat>/manifest", views.manifest, name="manifest"),
    path("", include("campaigns.urls")),
    path("", include("combat.urls")),
    path("", include("transfer.urls")),
    path("", include("combat.api.urls")),
]

handler400 = "scathe.errors.bad_request"
handler403 = "scathe.errors.no_seat"
handler404 = "scathe.errors.not_found"
handler500 = "scathe.errors.server_error"
