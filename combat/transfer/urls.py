"""The addresses for files and paper."""

from django.urls import path

from combat.transfer.files import views as files
from combat.transfer.paper import views as paper

urlpatterns = [
    path("host/restore", files.restore, name="restore"),
    path("s/<slug:seat>/export/campaign.json", files.campaign, name="export"),
    path("s/<slug:seat>/export/roster.csv", files.roster, name="export_roster"),
    path("s/<slug:seat>/export/log.csv", files.whole_log, name="export_log"),
    path("s/<slug:seat>/export/<slug:key>.json", files.character, name="export_character"),
    path("s/<slug:seat>/bring", files.bring, name="bring"),
    path("s/<slug:seat>/paper", paper.everyone, name="paper"),
    path("s/<slug:seat>/paper/<slug:key>", paper.one, name="paper_for_one"),
    path("p/<int:character>/<slug:code>", paper.claim, name="claim"),
]
