"""The addresses for joining, hosting and managing people."""

from django.urls import path

from campaigns.views import hosting, joining, people, sign_in

urlpatterns = [
    path("", sign_in.front, name="front"),
    path("k/<slug:seat>.<slug:signature>", sign_in.enter, name="enter"),
    path("move/<slug:token>", sign_in.move, name="move"),
    path("join/<slug:invitation>", joining.join, name="join"),
    path("waiting/<int:character>", joining.waiting, name="waiting"),
    path("host/share", hosting.share, name="share"),
    path("host/link", hosting.replace_host_link, name="replace_host_link"),
    path("host/campaign/<slug:campaign_id>", hosting.manage, name="manage"),
    path("s/<slug:seat>/move", sign_in.offer_move, name="offer_move"),
    path("s/<slug:seat>/people", people.people, name="people"),
    path("s/<slug:seat>/people/<slug:action>", people.change, name="change_people"),
    path("s/<slug:seat>/people/<slug:action>/<slug:target>", people.change, name="change_person"),
    path("s/<slug:seat>/knocks/yes", people.answer_knocks, {"let_in": True}, name="let_all_in"),
    path("s/<slug:seat>/knocks/<int:knock>/yes", people.answer_knocks, {"let_in": True}, name="let_in"),
    path("s/<slug:seat>/knocks/<int:knock>/no", people.answer_knocks, {"let_in": False}, name="turn_away"),
]
