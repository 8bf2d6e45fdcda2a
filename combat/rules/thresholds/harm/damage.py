"""The arithmetic of a hit. A preview, an option on the prompt and the real result all come from here."""

from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.receipts import counted
from combat.rules.thresholds.data.effects import Effect
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import SEVERITIES
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit
from combat.rules.thresholds.sheets.working import Working

B = TypeVar("B", bound=Body, covariant=True)


def _word(severity: int) -> str:
    return SEVERITIES[severity].title() if severity else "Light"


class Outcome(Struct, Generic[B], frozen=True):
    """One way to take a hit."""

    slots: int
    sheet: B
    hp: int
    severity: int
    # The arithmetic. What it comes to is the headline's to say.
    receipt: str
    stopped: int = 0
    # Whether a feature stepped it down.
    eased: bool = False
    # What kept the last HP.
    saved_by: Feature | None = None

    @property
    def harms(self) -> bool:
        """Whether it counts as taking damage, though armor may have stopped it."""
        return bool(self.severity or self.stopped or self.eased)


class Blow(Generic[B]):
    """A hit measured against a sheet as it stands, up to the choice of slots."""

    def __init__(self, sheet: B, hit: Hit, massive: bool) -> None:
        self.sheet, self.hit, self.massive = sheet, hit, massive
        self.thresholds = sheet.thresholds
        self.working = [
            used
            for used in sheet.working
            if used.mechanism.on_hits and (not used.mechanism.optional or used.feature.id in hit.using)
        ]
        if hit.shielded:
            self.working += [
                u for u in sheet.rescuing if u.mechanism.effect == "take_hit" and u.feature.id in hit.using
            ]
        self.number, self.sums = self._number()
        self.severity = self.severity_of(self.number)

    def _number(self) -> tuple[int, str]:
        sheet, hit = self.sheet, self.hit
        number, words = hit.damage, f"{hit.damage} {'direct ' if hit.direct else ''}{' and '.join(hit.types)}"
        if hit.misses(sheet.defence):
            return 0, f"{words}, avoided"
        immune = self._types("immune", sheet.immune)
        if all(kind in immune for kind in hit.types):
            return 0, f"{words}, immune"
        if all(kind in immune or kind in self._types("resist", sheet.resist) for kind in hit.types):
            number = -(-number // 2)
            words += f", resisted to {number}"
        for used in self.features("halve", "subtract", "subtract_score", at=self.severity_of(number)):
            if used.mechanism.effect == "halve":
                number = -(-number // 2)
            elif used.mechanism.effect == "subtract":
                number -= sheet.amount(used)
            elif isinstance(sheet, Hero):
                number -= sheet.armor_score
            words += f", {used.feature.name} to {max(0, number)}"
        if hit.less:
            number -= hit.less
            words += f", less {hit.less} is {max(0, number)}"
        return max(0, number), words

    def _types(self, effect: Effect, own: tuple[str, ...]) -> tuple[str, ...]:
        """The types that the sheet resists, or is immune to, with those of its features."""
        against = [mechanism.against for _, mechanism in self.working if mechanism.effect == effect]
        return self.hit.types if "" in against else (*own, *against)

    def severity_of(self, number: int) -> int:
        """The HP that a number marks. With three thresholds, falling short of the first marks none."""
        if number <= 0:
            return 0
        met = sum(number >= threshold for threshold in self.thresholds) + (len(self.thresholds) < 3)
        return met + (self.massive and met == 3 and number >= 2 * self.thresholds[-1])

    def features(self, *effects: Effect, at: int | None = None) -> list[Working]:
        """Those that apply. One that the owner paid for applies even once the severity has moved."""
        severity = self.severity if at is None else at
        return [
            used
            for used in self.working
            if used.mechanism.effect in effects
            and used.mechanism.covers(self.hit.types)
            and (used.mechanism.optional or used.mechanism.meets(severity))
        ]

    def amounts(self, effect: Effect) -> list[int]:
        return [max(0, self.sheet.amount(used)) for used in self.features(effect)]

    @property
    def light(self) -> bool:
        return self.number > 0 and self.severity == 0

    @property
    def heading(self) -> str:
        if not self.number:
            return f"{self.sums}: no harm."
        against = f" ({'/'.join(map(str, self.thresholds))})" if self.thresholds else ""
        return f"{self.sums}: {self.word}{against}."

    @property
    def word(self) -> str:
        return _word(self.severity)

    @property
    def scale(self) -> list[tuple[int, str, int]]:
        """Each severity that a hero's thresholds allow, with its name and the threshold that starts it."""
        starts = [0, *self.thresholds, *([2 * self.thresholds[-1]] if self.severity == 4 else [])]
        return [(n, _word(n), start) for n, start in enumerate(starts, 3 - len(self.thresholds))]

    @property
    def stepped(self) -> int:
        """The severity once features have stepped it down."""
        return max(0, self.severity - self.hit.eased - sum(self.amounts("step_down")))

    @property
    def forced(self) -> bool:
        return self.hit.forced_slot and self.number > 0 and isinstance(self.sheet, Hero)

    @property
    def steps_per_slot(self) -> int:
        return 1 + sum(max(0, steps - 1) for steps in self.amounts("steps_per_slot"))

    def most_slots(self) -> tuple[int, str]:
        """How many slots may be spent and still lower the result, and why if none."""
        sheet = self.sheet
        if not isinstance(sheet, Hero) or not self.stepped or not sheet.armor_score:
            return 0, ""
        if self.hit.direct:
            return 0, "No armor against it."
        for feature, mechanism in self.working:
            if mechanism.effect == "no_slots" or (
                mechanism.effect == "slots_only" and not mechanism.covers(self.hit.types)
            ):
                return 0, f"{feature.name}: no slots against this."
        allowed = max([1 + sum(self.amounts("extra_slots")), *self.amounts("take_hit")])
        useful = -(-self.stepped // self.steps_per_slot)
        most = min(sheet.slots_free - self.forced, allowed, useful)
        return (most, "") if most > 0 else (0, "No slots left.")

    def keeping_dice(self, slots: int) -> int:
        """How many d6 are rolled for this choice, of which any 6 keeps a slot from being marked."""
        last = isinstance(self.sheet, Hero) and slots + self.forced == self.sheet.slots_free
        return (
            min(12, sum(self.amounts("slot_free")) + (last and bool(self.features("last_slot_free"))))
            if slots
            else 0
        )

    def may_keep_slot(self, slots: int) -> bool:
        return self.keeping_dice(slots) > 0

    def outcome(self, slots: int = 0, *, kept: bool = False) -> Outcome[B]:
        sheet, words = self.sheet, [self.heading]
        if not self.number:
            return Outcome(0, sheet, 0, 0, self.heading)
        if isinstance(sheet, Foe) and sheet.minion:
            fallen = min(sheet.hp_left, 1 + self.number // sheet.minion)
            receipt = f"{self.sums}: Minion ({sheet.minion})."
            return Outcome(0, self.sheet.wounded(fallen), fallen, 1, receipt)
        severity, extra, marking = self.stepped, 0, slots - kept
        words += [f"{used.feature.name}: {sheet.amount(used)} less." for used in self.features("step_down")]
        words += [f"Eased by {self.hit.eased}."] if self.hit.eased else []
        if self.forced and isinstance(sheet, Hero):
            extra, marking = (0, marking + 1) if sheet.slots_free else (1, marking)
            words.append("No slot to force: 1 more HP." if extra else "A slot is forced.")
        if slots:
            severity = max(0, severity - slots * self.steps_per_slot)
            spent = "Armor Slot" if slots == 1 else counted(slots, "Armor Slot")
            words.append(f"{spent}: {SEVERITIES[severity].title() if severity else 'stopped'}.")
        elif why := self.most_slots()[1]:
            words.append(why)
        for used in self.features("step_up") if severity else ():
            extra += max(0, sheet.amount(used))
            words.append(f"{used.feature.name}: {sheet.amount(used)} more.")
        stress = self.light + marking * sum(self.amounts("stress_per_slot"))
        saved = None
        hp = severity + extra
        if hp and not marking and isinstance(sheet, Hero) and sheet.slots_marked:
            for used in self.features("slot_back"):
                marking -= 1
                words.append(f"{used.feature.name} clears a slot.")
        after = self._marked(marking).wounded(hp, severity)
        if stress:
            overflows = after.stress_marked + stress > after.stress
            after, hp = after.stressed(stress), hp + overflows
            words += ["The Stress overflows."] if overflows else []
        if not after.hp_left and (saving := self.features("save_last_hp", "regain_die")):
            left = min(after.hp, max(1, self.hit.regains))
            after, hp = replace(after, hp_marked=after.hp - left), max(0, sheet.hp_left - left)
            words.append(f"{saving[0].feature.name} keeps {'the last' if left == 1 else left} HP.")
            saved = saving[0].feature
        if hp > sheet.hp_left:
            words.append(f"That is {hp - sheet.hp_left} more than was left.")
        return Outcome(
            slots,
            after,
            hp,
            severity,
            " ".join(words),
            self.stepped - severity,
            self.stepped < self.severity,
            saved,
        )

    def _marked(self, slots: int) -> B:
        sheet = self.sheet
        return sheet.slots_changed(slots) if slots and isinstance(sheet, Hero) else sheet

    def outcomes(self) -> list[Outcome[B]]:
        """Every way to take it with slots alone, starting with none."""
        return [self.outcome(slots) for slots in range(self.most_slots()[0] + 1)]
