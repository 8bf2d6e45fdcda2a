"""The switches that a campaign may set."""

from typing import Annotated

from msgspec import Meta

from combat.rules.records import Options


class HouseRules(Options, frozen=True, kw_only=True):
    massive_damage: Annotated[
        bool, Meta(title="Massive damage", description="Twice the Severe threshold or more marks 4 HP.")
    ] = False
    scar_roll_on_waking: Annotated[
        bool, Meta(title="Scar roll on waking", description="Avoid Death rolls for a scar later, on waking.")
    ] = False
