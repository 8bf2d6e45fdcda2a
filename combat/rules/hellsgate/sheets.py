"""The sheet of anyone in the field, player or foe, and the house rules."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import UNSPOKEN, Amount, Count, Label, Name
from combat.rules.hellsgate import outcomes
from combat.rules.hellsgate.outcomes import Kind, Outcome, Status
from combat.rules.records import Options, Sheet
from combat.rules.vitality import Vitality

MOST_SHOUTED = 200
MOST_LATE = 500
# Twice what the house rules may list, since that list can change while effects last.
MOST_EFFECTS = 80
Shout = Annotated[str, Meta(min_length=1, max_length=MOST_SHOUTED)]
Level = Annotated[int, Meta(ge=1, le=999)]
HitPoints = Annotated[int, Meta(ge=-99999, le=9999)]
Effects = Annotated[tuple[Name, ...], Meta(max_length=MOST_EFFECTS)]
Remark = Annotated[str, Meta(max_length=MOST_SHOUTED), UNSPOKEN]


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
    text: Shout
    made: float
    seq: int = 0


class Fighter(Sheet, frozen=True, kw_only=True):
    statuses = {**Sheet.statuses, "dying": Vitality.CRITICAL}

    level: Level = 1
    hp: Count = 10
    hp_now: HitPoints = 10
    armor_rating: Amount = 0
    effects: Effects = ()
    # Dead with HP to spare, as from a Killing Blow.
    slain: bool = False
    # How True Death came. HP is left as it was.
    departure: Literal["", "debriefing", "final"] = ""
    # The end of a ten-count. It outlasts the waking, for a call that was made before it and arrives after.
    count_ends: Annotated[float | None, UNSPOKEN] = None
    # The waking is put off until then, while a phone's queue comes in.
    wakes_after: Annotated[float, UNSPOKEN] = 0
    last_call: Remark = ""
    working: Remark = ""
    reduced: Annotated[bool, UNSPOKEN] = False
    # They would upset what others have built on, or come after one that would. They wait for the GM.
    late: Annotated[tuple[LateCall, ...], Meta(max_length=MOST_LATE), UNSPOKEN] = ()
    # A god's reminder, from when shared rules deal it until the trail has it, within one command.
    harm: Annotated[Amount, UNSPOKEN] = 0
    player: Label = ""
    team: Label = ""

    @property
    def status(self) -> Status:
        if not (self.slain or self.departure):
            for status, least in outcomes.lowest_hp(self.hp):
                if self.hp_now >= least:
                    return status
        return "dead"

    @property
    def doomed(self) -> bool:
        return self.status in ("dying", "dead") and not self.departure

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

    def outcome(self, kind: Kind, amount: int) -> Outcome:
        size = outcomes.size_of(amount, self.armor_rating)
        return outcomes.outcome(self.status, kind, size, self.hp, self.armor_rating)

    def under(self, effects: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.effects, *effects)))[-MOST_EFFECTS:] if effects else self.effects

    def counting(self, ends: float) -> Self:
        """With a ten-count, if one is due and none has begun."""
        return (
            replace(self, count_ends=ends) if self.status == "unconscious" and not self.count_ends else self
        )

    def as_of(self, moment: float) -> Self:
        """Still down or awake at 1 HP, as the ten-count stood at that moment."""
        if self.count_ends is None or self.status == "dead":
            return self
        return replace(self, hp_now=outcomes.WAKING_HP if moment >= self.count_ends else 0)

    def revived(self, hp: int) -> Self:
        return replace(self, slain=False, departure="", count_ends=None).at_hp(hp)

    def punished(self, hp: int) -> Self:
        left, _ = self.outcome("piercing basic", hp).hp_after(self.hp_now, hp)
        return replace(self.at_hp(left).silent(), harm=hp)

    def killed(self) -> Self:
        return replace(self.at_hp(min(0, self.hp_now)), slain=True, count_ends=None)

    def banished(self) -> Self:
        return replace(self.killed(), departure="final")

    def restored(self) -> Self:
        return replace(self.revived(self.hp), effects=()).silent()

    def silent(self) -> Self:
        """With no call to answer."""
        return replace(self, last_call="", working="", reduced=False)

    def bare(self) -> Self:
        """Only what follows from its steps."""
        return replace(self, wakes_after=0, late=(), player="", team="")

    def travelling(self) -> Self:
        return replace(self, late=())

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"deadline": self.deadline}
