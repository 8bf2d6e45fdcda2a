"""The addresses of the API, and of the panel for its tokens."""

from django.urls import path, re_path

from combat.api import tokens, views

urlpatterns = [
    path("s/<slug:seat>/tokens", tokens.tokens, name="tokens"),
    path("s/<slug:seat>/tokens/<int:token>/revoke", tokens.revoke, name="revoke_token"),
    path("api/table", views.endpoint(GET=views.read_table)),
    path("api/commands", views.endpoint(GET=views.list_commands, POST=views.send_command)),
    path("api/log", views.endpoint(GET=views.read_log)),
    re_path("^api(?:/|$)", views.endpoint()),
]
