"""Has every migration preceded by a backup, whichever command runs it."""

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class ScatheConfig(AppConfig):
    name = "scathe"

    def ready(self) -> None:
        from scathe.backups import before_migrating

        # The signal is sent once for each app that has models.
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))
