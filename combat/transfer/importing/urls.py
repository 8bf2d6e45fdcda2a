"""The addresses of this package."""

from django.urls import path

from combat.transfer.importing import views

urlpatterns = [path("s/<slug:seat>/import", views.box, name="import")]
