"""Connects the live tables to changes of seating."""

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import seating
        from combat.live import rooms

        seating.changed.connect(rooms.seating_changed)
