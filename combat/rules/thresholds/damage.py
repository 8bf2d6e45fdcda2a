"""The arithmetic of a hit. A preview, an option on the prompt and the real result all come from here."""

from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.receipts import counted
from combat.rules.thresholds.features import SEVERITIES, Effect, Feature
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit

B = TypeVar("B", bound=Body, covariant=True)


def _word(severity: int) -> str:
    return SEVERITIES[severity].title() if severity else "Light"


class Outcome(Struct, Generic[B], frozen=True):
    """One way to take a hit."""

    slots: int
    sheet: B
    hp: int
    severity: int
    receipt: str
    stopped: int = 0


class Blow(Generic[B]):
    """A hit measured against a sheet as it stands, up to the choice of slots."""

    def __init__(self, sheet: B, hit: Hit, massive: bool) -> None:
        self.sheet, self.hit, self.massive = sheet, hit, massive
        self.thresholds = sheet.thresholds
        self.working = [
            feature
            for feature in sheet.all_features
            if feature.on_hits and (not feature.optional or feature.id in hit.using)
        ]
        self.number, self.sums = self._number()
        self.severity = self.severity_of(self.number)

    def _number(self) -> tuple[int, str]:
        sheet, hit = self.sheet, self.hit
        number, words = hit.damage, f"{hit.damage} {'direct ' * hit.direct}{' and '.join(hit.types)}"
        if all(kind in sheet.immune for kind in hit.types):
            return 0, f"{words}, immune"
        if all(kind in sheet.resist + sheet.immune for kind in hit.types):
            number = -(-number // 2)
            words += f", resisted to {number}"
        for feature in self.features("subtract", "subtract_score", at=self.severity_of(number)):
            score = sheet.armor_score if isinstance(sheet, Hero) else 0
            number -= feature.amount if feature.effect == "subtract" else score
            words += f", {feature.name} to {max(0, number)}"
        if hit.less:
            number -= hit.less
            words += f", less {hit.less} is {max(0, number)}"
        return max(0, number), words

    def severity_of(self, number: int) -> int:
        """The HP that a number marks. With three thresholds, falling short of the first marks none."""
        if number <= 0:
            return 0
        met = sum(number >= threshold for threshold in self.thresholds) + (len(self.thresholds) < 3)
        return met + (self.massive and met == 3 and number >= 2 * self.thresholds[-1])

    def features(self, *effects: Effect, at: int | None = None) -> list[Feature]:
        """Those that apply. One that the owner paid for applies even once the severity has moved."""
        severity = self.severity if at is None else at
        return [
            feature
            for feature in self.working
            if feature.effect in effects
            and feature.covers(self.hit.types)
            and (feature.optional or feature.meets(severity))
        ]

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
        starts = [0, *self.thresholds, *[2 * self.thresholds[-1]] * (self.severity == 4)]
        return [(n, _word(n), start) for n, start in enumerate(starts, 3 - len(self.thresholds))]

    @property
    def stepped(self) -> int:
        """The severity once features have stepped it down."""
        return max(0, self.severity - sum(feature.amount for feature in self.features("step_down")))

    @property
    def forced(self) -> bool:
        return self.hit.forced_slot and self.number > 0 and isinstance(self.sheet, Hero)

    @property
    def steps_per_slot(self) -> int:
        return max([1, *(feature.amount for feature in self.features("steps_per_slot"))])

    def most_slots(self) -> tuple[int, str]:
        """How many slots may be spent and still lower the result, and why if none."""
        sheet = self.sheet
        if not isinstance(sheet, Hero) or not self.stepped or not sheet.armor_score:
            return 0, ""
        if self.hit.direct:
            return 0, "No armor against direct damage."
        for feature in self.working:
            if feature.effect == "slots_only" and not feature.covers(self.hit.types):
                return 0, f"{feature.name}: no slots against this."
        allowed = 1 + max(0, sum(feature.amount for feature in self.features("extra_slots")))
        useful = -(-self.stepped // self.steps_per_slot)
        most = min(sheet.slots_free - self.forced, allowed, useful)
        return (most, "") if most > 0 else (0, "No slots left.")

    def may_keep_slot(self, slots: int) -> bool:
        """Whether this choice spends the last slot, and a die could save it."""
        last = isinstance(self.sheet, Hero) and slots > 0 and slots + self.forced == self.sheet.slots_free
        return last and bool(self.features("last_slot_free"))

    def outcome(self, slots: int = 0, *, kept: bool = False) -> Outcome[B]:
        sheet, words = self.sheet, [self.heading]
        if not self.number:
            return Outcome(0, sheet, 0, 0, self.heading)
        if isinstance(sheet, Foe) and sheet.minion:
            fallen = min(sheet.hp_left, 1 + self.number // sheet.minion)
            receipt = f"{self.sums}: Minion ({sheet.minion}), {fallen} down."
            return Outcome(0, self.sheet.wounded(fallen), fallen, 1, receipt)
        severity, extra, marking = self.stepped, 0, slots - kept
        words += [f"{feature.name}: {feature.amount} less." for feature in self.features("step_down")]
        if self.forced and isinstance(sheet, Hero):
            extra, marking = (0, marking + 1) if sheet.slots_free else (1, marking)
            words.append("No slot to force: 1 more HP." if extra else "A slot is forced.")
        if slots:
            severity = max(0, severity - slots * self.steps_per_slot)
            spent = "Armor Slot" if slots == 1 else counted(slots, "Armor Slot")
            words.append(f"{spent}: {SEVERITIES[severity].title() if severity else 'stopped'}.")
        elif why := self.most_slots()[1]:
            words.append(why)
        stress = self.light + marking * sum(max(0, f.amount) for f in self.features("stress_per_slot"))
        after = self._marked(marking).wounded(severity + extra, severity)
        hp = severity + extra
        if stress:
            overflows = after.stress_marked + stress > after.stress
            after, hp = after.stressed(stress), hp + overflows
            words.append(f"{stress} Stress{', which overflows' * overflows}.")
        if not after.hp_left and (saving := self.features("save_last_hp")):
            after, hp = replace(after, hp_marked=after.hp - 1), sheet.hp_left - 1
            words.append(f"{saving[0].name} keeps the last HP.")
        if hp or not stress:
            words.append(f"{hp or 'No'} HP.")
        return Outcome(slots, after, hp, severity, " ".join(words), self.stepped - severity)

    def _marked(self, slots: int) -> B:
        sheet = self.sheet
        return sheet.slots_changed(slots) if slots and isinstance(sheet, Hero) else sheet

    def outcomes(self) -> list[Outcome[B]]:
        """Every way to take it with slots alone, starting with none."""
        return [self.outcome(slots) for slots in range(self.most_slots()[0] + 1)]
