"""A pool of d6: how many dice it comes to, and how they are read. A button and its roll both ask here."""

from collections.abc import Mapping
from typing import NamedTuple

from combat.rules.chains.scale import Step
from combat.rules.chains.sheets import MOST_RANKS, Body
from combat.rules.receipts import counted

MOST_DICE = 10
# Of Edges, or of Curses, that a screen offers.
MOST_SWING = 5


class Pool(NamedTuple):
    ranks: int
    edges: int = 0
    curses: int = 0
    skill: str = ""

    def resisting(self, step: Step) -> "Pool":
        edge, curse = step is Step.RESISTANT, step is Step.VULNERABLE
        return self._replace(edges=self.edges + edge, curses=self.curses + curse)

    def inflicting(self, step: Step) -> "Pool":
        return self._replace(edges=self.edges + (step is Step.VULNERABLE))

    @property
    def dice(self) -> int:
        return max(0, self.ranks + self.edges - self.curses)

    @property
    def thrown(self) -> int:
        return self.dice or 2

    def read(self, faces: list[int]) -> str:
        face = max(faces) if self.dice else min(*faces, 5)
        result = "Triumph" if face == 6 else "Struggle" if face >= 4 else "Fumble"
        return f"{result}, with a Twist" if len(set(faces)) < len(faces) else result

    @property
    def terms(self) -> str:
        """Such as "Climb 2d6, 1 Edge"."""
        swing = [counted(n, word) for n, word in ((self.edges, "Edge"), (self.curses, "Curse")) if n]
        empty = [] if self.dice else ["no dice, so the lower of two"]
        return ", ".join([f"{self.skill} {self.ranks}d6".strip(), *swing, *empty])


class Offer(NamedTuple):
    """A button that rolls."""

    label: str
    dice: str
    arguments: dict[str, str | int]


def offers(sheet: Body, chosen: Mapping[str, str], opponent: Body | None = None) -> list[Offer]:
    """One for each skill, or with none for each number of ranks. `chosen` is the form so far."""
    swing = {str(n): n for n in range(MOST_SWING + 1)}
    edges, curses = (swing.get(chosen.get(name, ""), 0) for name in ("edges", "curses"))
    step = (opponent or sheet).step(chosen.get("peril", "").strip().lower())

    def offer(label: str, ranks: int, **arguments: str | int) -> Offer:
        pool = Pool(ranks, edges, curses)
        pool = pool.inflicting(step) if opponent else pool.resisting(step)
        dice = counted(pool.dice, "die", "dice") if pool.dice else "lower of 2"
        return Offer(label, "no roll" if step.certain else dice, arguments)

    if not sheet.skills:
        return [offer(counted(ranks, "rank"), ranks, pool=ranks) for ranks in range(MOST_RANKS + 1)]
    return [
        *(offer(one.name, one.ranks, skill=one.name) for one in sheet.skills),
        offer("No skill", 0, pool=0),
    ]
