"""The addresses for import, export and paper."""

from django.urls import path

from transfer.files import views as files
from transfer.importing import views as importing
from transfer.paper import views as paper

urlpatterns = [
    path("s/<slug:seat>/import", importing.box, name="import"),
    path("s/<slug:seat>/import/progress", importing.progress, name="import_progress"),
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
