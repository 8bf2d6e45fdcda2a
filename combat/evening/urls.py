"""The addresses of the table display's links and of the recap."""

from django.urls import path

from combat.evening import displays, views

urlpatterns = [
    path("s/<slug:seat>/displays", displays.panel, name="displays"),
    path("s/<slug:seat>/displays/short", displays.short_address, name="short_display_link"),
    path("s/<slug:seat>/displays/<slug:role>", displays.make_link, name="make_display_link"),
    path("s/<slug:seat>/displays/<slug:role>/replace", displays.replace_link, name="replace_display_link"),
    path("s/<slug:seat>/invitation", displays.invitation, name="display_invitation"),
    path("s/<slug:seat>/recap", views.recap, name="recap"),
]
