"""The sheet of anyone in the field, player or foe, and the house rules."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import Name
from combat.rules.records import Options, Sheet
from combat.rules.vitality import Vitality


class HouseRules(Options, frozen=True, kw_only=True):
    spirit_realm: bool = True
    open_sheets: Annotated[
        bool, Meta(title="Open sheets", description="Players see each other’s sheets and receipts.")
    ] = False
    rending_ignores_armor: Annotated[
        bool, Meta(title="Rending ignores armor", description="As Piercing always does.")
    ] = True
    ten_count_seconds: Annotated[
        int, Meta(ge=1, le=600, title="Ten-count", description="Its length in seconds.")
    ] = 10
    effects: Annotated[
        tuple[Name, ...],
        Meta(max_length=40, title="Effects", description="Words that stay on a sheet, with commas between."),
    ] = ("Smite", "Stun", "Sleep", "Poison", "Disarm", "Knockdown", "Paralyze")

    @property
    def ten_count(self) -> int:
        return self.ten_count_seconds


class LateCall(Struct, frozen=True):
    text: str
    made: float


class Fighter(Sheet, frozen=True, kw_only=True):
    statuses = {**Sheet.statuses, "dying": Vitality.CRITICAL}

    level: int = 1
    hp: int = 10
    hp_now: int = 10
    armor_rating: int = 0
    effects: tuple[str, ...] = ()
    # Dead with HP to spare, as from a Killing Blow.
    slain: bool = False
    # How True Death came. HP is left as it was, so that a late call can still be weighed against it.
    departure: Literal["", "debriefing", "final"] = ""
    # The end of a ten-count. It outlasts the waking, for a call that was made before it and arrives after.
    count_ends: float | None = None
    # The waking is put off until then, while a phone's queue comes in.
    wakes_after: float = 0
    last_call: str = ""
    reduced: bool = False
    # Made before a debriefing and heard after it. They wait for the GM.
    late: tuple[LateCall, ...] = ()

    @property
    def status(self) -> Literal["conscious", "unconscious", "dying", "dead"]:
        if self.slain or self.departure or self.hp_now <= -self.hp:
            return "dead"
        return "conscious" if self.hp_now > 0 else "unconscious" if self.hp_now == 0 else "dying"

    @property
    def health(self) -> tuple[int, int]:
        return 0 if self.status == "dead" else self.hp_now, self.hp

    @property
    def departed(self) -> bool:
        return bool(self.departure)

    @property
    def deadline(self) -> float | None:
        if self.count_ends is None or self.status != "unconscious":
            return None
        return max(self.count_ends, self.wakes_after)

    @property
    def gate_days(self) -> int:
        return self.level

    def at_hp(self, hp: int) -> Self:
        hp = min(hp, self.hp)
        return self if hp == self.hp_now else replace(self, hp_now=hp, count_ends=None, wakes_after=0)

    def damaged(self, amount: int, *, pummel: bool = False) -> Self:
        if pummel:
            return self.at_hp(max(0, self.hp_now - amount)) if self.hp_now > 0 else self
        return self.at_hp(max(-1, self.hp_now - amount) if self.hp_now >= 0 else self.hp_now - amount)

    def counting(self, ends: float) -> Self:
        """With a ten-count, if one is due and none has begun."""
        return (
            replace(self, count_ends=ends) if self.status == "unconscious" and not self.count_ends else self
        )

    def as_of(self, moment: float) -> Self:
        """Still down or awake at 1 HP, as the ten-count stood at that moment."""
        if self.count_ends is None or self.status == "dead":
            return self
        return replace(self, hp_now=int(moment >= self.count_ends))

    def revived(self, hp: int) -> Self:
        return replace(self, slain=False, departure="", count_ends=None).at_hp(hp)

    def punished(self, hp: int) -> Self:
        return replace(self.damaged(hp), last_call="")

    def killed(self) -> Self:
        return replace(self.at_hp(min(0, self.hp_now)), slain=True, count_ends=None)

    def banished(self) -> Self:
        return replace(self.killed(), departure="final")

    def restored(self) -> Self:
        return replace(self.revived(self.hp), effects=(), last_call="", reduced=False, late=())

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"deadline": self.deadline}
