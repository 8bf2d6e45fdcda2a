"""The Pressure rulebook: only its differences from Thresholds."""

import dataclasses
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import UNSPOKEN, Key
from combat.rules.refusal import Refusal
from combat.rules.thresholds.book import RULEBOOK as THRESHOLDS
from combat.rules.thresholds.data.terms import SEVERITIES, Severity
from combat.rules.thresholds.sheets import Foe, Hero
from combat.rules.turn import Turn

commands = Commands()
MOST_SEVERITIES = 24


class PressedHero(Hero, frozen=True, kw_only=True, tag="hero"):
    armor_needs = ("major", "score")

    # Counted after armor, and forgotten once no HP is marked.
    highest_wound: Severity = "none"
    # The latest of those that it was the highest of, so that it stays true if only one is undone.
    severities: Annotated[tuple[Severity, ...], Meta(max_length=MOST_SEVERITIES), UNSPOKEN] = ()

    @property
    def base_thresholds(self) -> tuple[int, ...]:
        armor, level = self.protection, self.level
        if not armor:
            return 1, level, 2 * level
        minor = armor.major // 2 if armor.minor is None else armor.minor
        major = armor.major + level
        return minor + level, major, 2 * major if armor.severe is None else armor.severe + level

    @property
    def overwhelmed(self) -> bool:
        return False

    def wounded(self, hp: int, severity: int = 0) -> Self:
        highest = max(self.highest_wound, SEVERITIES[severity], key=SEVERITIES.index)
        sheet = super().wounded(hp)
        severities = (
            (*self.severities, SEVERITIES[severity])[-MOST_SEVERITIES:] if severity else self.severities
        )
        return replace(sheet, highest_wound=highest, severities=severities) if sheet.hp_marked else sheet

    def reconciled(self) -> Self:
        highest = max((self.highest_wound, *self.severities), key=SEVERITIES.index)
        return replace(self, highest_wound=highest).healed()

    def healed(self, hp: int = 0, stress: int = 0) -> Self:
        sheet = super().healed(hp, stress)
        return sheet if sheet.hp_marked else replace(sheet, highest_wound="none", severities=())

    def long_rested(self) -> Self:
        armors = tuple(replace(armor, marked=0) for armor in self.armors)
        return replace(super().long_rested(), armors=armors, bonus_marked=0)


@commands.gm
def set_wound(turn: Turn, who: Key, wound: Severity) -> None:
    """Set a hero's highest wound by hand."""
    hero = turn.seen(who, PressedHero)
    if wound != "none" and not hero.sheet.hp_marked:
        raise Refusal(f"{hero.name} has no HP marked, and so no wound.", "wound")
    turn.say(
        turn.update(hero, highest_wound=wound, severities=()), f"is set to highest wound {wound.title()}."
    )


RULEBOOK = dataclasses.replace(
    THRESHOLDS,
    key="pressure",
    title="Pressure",
    blurb="Thresholds with a third one: light hits mark Stress, and Stress spills into wounds.",
    sheet=PressedHero | Foe,
    own_commands={**THRESHOLDS.own_commands, **commands},
    looks_like=("thresholds",),
    sample_name="The Salt Road",
    for_templates={**THRESHOLDS.for_templates, "bases": ("minor", "major", "severe"), "wounds": SEVERITIES},
)
