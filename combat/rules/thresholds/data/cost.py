"""What it costs to use a move, or one of its mechanisms."""

from combat.rules.thresholds.data.terms import Few, Part


class Cost(Part, frozen=True, kw_only=True):
    """What the user pays."""

    fear: Few = 0
    stress: Few = 0
    hope: Few = 0
    slots: Few = 0
    hp: Few = 0
    # From the feature's own pool.
    tokens: Few = 0
    # "On a success, mark a Stress to…": it must be affordable, and is paid only if the roll succeeds.
    on_success: bool = False
    # "Any number of": the user says how many times it is paid, and the damage is rolled as many.
    repeats: bool = False

    def times(self, count: int) -> "Cost":
        amounts = {name: getattr(self, name) * count for name in ("stress", "hope", "tokens")}
        return self.having(repeats=False, **amounts)

    def __bool__(self) -> bool:
        return bool(self.fear or self.stress or self.hope or self.slots or self.hp or self.tokens)

    def __str__(self) -> str:
        amounts = {
            "Fear": self.fear,
            "Stress": self.stress,
            "Hope": self.hope,
            "Armor Slot" if self.slots == 1 else "Armor Slots": self.slots,
            "HP": self.hp,
            "token" if self.tokens == 1 else "tokens": self.tokens,
        }
        return " and ".join(f"{amount} {what}" for what, amount in amounts.items() if amount)
