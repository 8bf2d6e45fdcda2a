"""The sheet of a hero or a foe: truths, injuries, scars, and what waits for an answer."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.chains.scale import Source, Step, net
from combat.rules.fields import UNSPOKEN, Label, Name, tally
from combat.rules.records import Sheet

MOST_TRUTHS = 8
MOST_LINKS = 8
# Of injuries and waiting hits together, since each of those hits may become one.
MOST_WOUNDS = 100
MOST_SCARS = 50
MOST_SOURCES = 60
MOST_PERILS = 12
MOST_SKILLS = 30
MOST_RANKS = 3
# A god's reminder is of no damage type, so nothing that is worn or inborn turns it aside.
DIVINE = "divine"
Links = Annotated[int, Meta(ge=1, le=MOST_LINKS)]
ScarText = Annotated[str, Meta(max_length=200)]


class Chain(Struct, frozen=True, kw_only=True):
    """A truth, which starts with no strain, or an injury, which starts full of it."""

    id: Annotated[int, Meta(ge=0), UNSPOKEN]
    name: Name
    links: Links
    strain: Annotated[int, tally(most=MOST_LINKS, up_to="links")] = 0

    @property
    def free(self) -> int:
        return self.links - self.strain

    @property
    def broken(self) -> bool:
        return not self.free

    def strained(self, amount: int) -> "Chain":
        return replace(self, strain=max(0, min(self.links, self.strain + amount)))


class Hit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The entry that dealt it, by which an answer names it.
    seq: int
    damage: Annotated[int, Meta(ge=0)]
    type: Name
    by: Label = ""


class Peril(Struct, frozen=True, kw_only=True):
    seq: int
    name: Name


class Skill(Struct, frozen=True, kw_only=True):
    """A skill or a lore. Each rank is a die."""

    name: Name
    ranks: Annotated[int, Meta(ge=1, le=MOST_RANKS)]


class Body(Sheet, frozen=True, kw_only=True):
    truths: Annotated[tuple[Chain, ...], Meta(max_length=MOST_TRUTHS)] = ()
    # A god's reminder lands even on a sheet that has no room for another hit.
    injuries: Annotated[tuple[Chain, ...], Meta(max_length=2 * MOST_WOUNDS)] = ()
    scars: Annotated[tuple[ScarText, ...], Meta(max_length=MOST_SCARS)] = ()
    sources: Annotated[tuple[Source, ...], Meta(max_length=2 * MOST_SOURCES)] = ()
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MOST_SKILLS)] = ()
    dead: Annotated[bool, UNSPOKEN] = False
    waiting: Annotated[tuple[Hit, ...], Meta(max_length=2 * MOST_WOUNDS, title="waiting hits")] = ()
    facing: Annotated[tuple[Peril, ...], Meta(max_length=MOST_PERILS, title="perils")] = ()
    # Ids are not reused, so a late tap on a chain that has gone cannot land on a new one.
    chains_made: Annotated[int, Meta(ge=0), UNSPOKEN] = 0

    @classmethod
    def of(cls, truths: Iterable[tuple[str, int]], **fields: Any) -> "Body":
        """An unhurt sheet, from the name and the links of each truth."""
        sheet = cls(**fields)
        for name, links in truths:
            sheet = sheet.with_truth(name, links)
        return sheet

    @property
    def status(self) -> Literal["conscious", "dead"]:
        return "dead" if self.dead else "conscious"

    @property
    def health(self) -> tuple[int, int]:
        return sum(truth.free for truth in self.truths), sum(truth.links for truth in self.truths)

    @property
    def prompt(self) -> str:
        if self.dead:
            return ""
        return "truth" if self.waiting else "peril" if self.facing else "scar" if self.mended else ""

    @property
    def scars_borne(self) -> tuple[str, ...]:
        return self.scars

    def flaw(self) -> str:
        ids = [chain.id for chain in (*self.truths, *self.injuries)]
        sound = len(set(ids)) == len(ids) and max(ids, default=0) <= self.chains_made
        return "" if sound else "has chains that cannot be told apart"

    @property
    def unbroken(self) -> list[Chain]:
        return [truth for truth in self.truths if not truth.broken]

    @property
    def mended(self) -> list[Chain]:
        """Injuries with every link recovered, which have yet to fade or to scar."""
        return [injury for injury in self.injuries if not injury.strain]

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name.casefold() == name.casefold()), None)

    def step(self, against: str) -> Step:
        return net(self.sources, against)

    @property
    def steps(self) -> dict[str, Step]:
        """Everything that is not taken as dealt, the best borne first."""
        steps = {source.against: self.step(source.against) for source in self.sources}
        return {against: steps[against] for against in sorted(steps, key=steps.__getitem__) if steps[against]}

    @property
    def defences(self) -> list[str]:
        """The steps in words, such as "Resistant to burn, fear"."""
        groups: dict[str, list[str]] = {}
        for against, step in self.steps.items():
            groups.setdefault(step.towards(against).capitalize(), []).append(against)
        return [f"{words} {', '.join(names)}" for words, names in groups.items()]

    def with_truth(self, name: str, links: int) -> "Body":
        truth = Chain(id=self.chains_made + 1, name=name, links=links)
        return replace(self, truths=(*self.truths, truth), chains_made=truth.id)

    def with_injury(self, name: str, links: int) -> "Body":
        """Numbered if it would share a name, so that each can be told from the others."""
        taken = {injury.name for injury in self.injuries}
        if name in taken:
            name = next(numbered for n in count(2) if (numbered := f"{name[:55]} {n}") not in taken)
        injury = Chain(id=self.chains_made + 1, name=name, links=links, strain=links)
        return replace(self, injuries=(*self.injuries, injury), chains_made=injury.id)

    def with_chain(self, chain: Chain) -> "Body":
        """With this in place of the truth or the injury that has its id."""
        truths, injuries = (
            tuple(chain if old.id == chain.id else old for old in chains)
            for chains in (self.truths, self.injuries)
        )
        return replace(self, truths=truths, injuries=injuries)

    def without(self, chain: Chain) -> "Body":
        truths, injuries = (
            tuple(old for old in chains if old.id != chain.id) for chains in (self.truths, self.injuries)
        )
        return replace(self, truths=truths, injuries=injuries)

    def punished(self, hp: int) -> "Body":
        """A hit like any other, for which the owner picks the truth. Settling gives it its seq."""
        return replace(self, waiting=(*self.waiting, Hit(seq=0, damage=hp, type=DIVINE)))

    def punishment(self, hp: int) -> str:
        return f"suffers {hp} {DIVINE} damage"

    def travelling(self) -> "Body":
        return replace(self, waiting=(), facing=())

    def killed(self) -> "Body":
        return replace(self, dead=True)

    def restored(self) -> "Body":
        truths = tuple(replace(truth, strain=0) for truth in self.truths)
        return replace(self, truths=truths, injuries=(), dead=False, waiting=(), facing=())

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "broken": sorted(truth.name for truth in self.truths if truth.broken),
            "scale": {against: step.name.lower() for against, step in self.steps.items()},
        }
