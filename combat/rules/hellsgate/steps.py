"""The things that happen to a sheet, as values that can be played again when an earlier one arrives late."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.fields import Amount, Count, Name
from combat.rules.hellsgate.outcomes import Kind
from combat.rules.hellsgate.sheets import Effects, Fighter, HitPoints, Level, Shout
from combat.rules.refusal import Refusal

State = Literal["conscious", "unconscious", "dying", "dead", "true_death"]
_DEPARTED = "no call reaches someone who has left this world"


class Pointless(Refusal):
    """It does nothing to the sheet as that stands. The reason is a clause."""


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    # The entry that brought it, and when the person acted.
    seq: int
    made: float
    # The house rule's length for a ten-count that it starts.
    count: Annotated[int, Meta(ge=1, le=600)] = 10

    def on(self, sheet: Fighter) -> Fighter:
        return sheet

    def played(self, sheet: Fighter) -> tuple[Fighter, str]:
        """The sheet afterwards, and why nothing came of it, if nothing did."""
        sheet = sheet.as_of(self.made)
        try:
            return self.on(sheet).counting(self.made + self.count), ""
        except Pointless as pointless:
            return self.in_vain(sheet, pointless.reason), pointless.reason

    def in_vain(self, sheet: Fighter, reason: str) -> Fighter:
        return sheet


class Called(Step, frozen=True, kw_only=True):
    text: Shout
    kind: Kind = "basic"
    amount: Amount = 0
    effects: Effects = ()

    def on(self, sheet: Fighter) -> Fighter:
        outcome = sheet.outcome(self.kind, self.amount)
        if sheet.departed or outcome.void:
            raise Pointless(_DEPARTED if sheet.departed else outcome.words)
        hp, working = outcome.hp_after(sheet.hp_now, self.amount)
        sheet = sheet.killed() if outcome.slays else replace(sheet, slain=False).at_hp(hp)
        effects = sheet.under(self.effects) if outcome.leaves_effects else sheet.effects
        return replace(sheet, effects=effects, last_call=self.text, working=working, reduced=outcome.reduced)

    def in_vain(self, sheet: Fighter, reason: str) -> Fighter:
        return sheet if sheet.departed else replace(sheet, last_call=self.text, working=reason, reduced=False)


class Ended(Step, frozen=True, kw_only=True):
    effect: Name

    def on(self, sheet: Fighter) -> Fighter:
        left = tuple(one for one in sheet.effects if one.casefold() != self.effect.casefold())
        if left == sheet.effects:
            raise Pointless(f"they are not under {self.effect}")
        return replace(sheet, effects=left)


class LetGo(Step, frozen=True, kw_only=True):
    def on(self, sheet: Fighter) -> Fighter:
        if sheet.status == "conscious" or sheet.departed:
            raise Pointless("only the Unconscious, Dying or Dead may choose True Death")
        return sheet.banished()


class Debriefed(Step, frozen=True, kw_only=True):
    foe: bool = False

    def on(self, sheet: Fighter) -> Fighter:
        sheet = replace(sheet.silent(), effects=())
        if not sheet.doomed:
            return sheet
        return sheet.killed() if self.foe else replace(sheet, departure="debriefing")


class Rested(Step, frozen=True, kw_only=True):
    def on(self, sheet: Fighter) -> Fighter:
        if sheet.departed:
            raise Pointless("only a Pull ends True Death")
        return sheet.restored()


class ByHand(Step, frozen=True, kw_only=True):
    level: Level | None = None
    hp: Count | None = None
    armor_rating: Amount | None = None
    hp_now: HitPoints | None = None
    status: State | None = None

    def on(self, old: Fighter) -> Fighter:
        rating = old.armor_rating if self.armor_rating is None else self.armor_rating
        sheet = replace(old, level=self.level or old.level, hp=self.hp or old.hp, armor_rating=rating)
        if self.hp_now is None:
            # The unhurt stay unhurt, and a larger total raises nobody from the dead.
            sheet = sheet.at_hp(sheet.hp if old.hp_now == old.hp else old.hp_now)
            sheet = sheet.killed() if old.status == "dead" != sheet.status else sheet
        else:
            sheet = sheet.revived(self.hp_now) if self.hp_now > -sheet.hp else sheet.at_hp(self.hp_now)
        return self._in_state(sheet).silent()

    def _in_state(self, sheet: Fighter) -> Fighter:
        match self.status:
            case "conscious":
                return sheet.revived(max(1, sheet.hp_now))
            case "unconscious":
                return sheet.revived(0)
            case "dying":
                return sheet.revived(sheet.hp_now if -sheet.hp < sheet.hp_now < 0 else -1)
            case "dead":
                return replace(sheet.killed(), departure="")
            case "true_death":
                return sheet.banished()
        return sheet


class Reminded(Step, frozen=True, kw_only=True):
    hp: Count

    def on(self, sheet: Fighter) -> Fighter:
        return replace(sheet.punished(self.hp), harm=0)


class Ruled(Step, frozen=True, kw_only=True):
    """What the rules that all books share did to it, as at a Gate."""

    fate: Literal["killed", "banished", "restored"]

    def on(self, sheet: Fighter) -> Fighter:
        return {"killed": sheet.killed, "banished": sheet.banished, "restored": sheet.restored}[self.fate]()


class AtGate(Step, frozen=True, kw_only=True):
    """It changes nothing, but they had to be conscious for it."""


class Replaced(Step, frozen=True, kw_only=True):
    """A change that no other step explains, such as an import's."""

    sheet: Fighter

    def on(self, sheet: Fighter) -> Fighter:
        return self.sheet


AnyStep = Called | Ended | LetGo | Debriefed | Rested | ByHand | Reminded | Ruled | AtGate | Replaced
