"""What ends the conditions that a move gives."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.rules.thresholds.data.terms import Conditions, Few, Part, Trait

# What happens to whoever has them, to the table, or to the source that gave them.
Event = Literal[
    "acts",
    "hope_roll",
    "hits",
    "harmed",
    "clears_hp",
    "clears_stress",
    "scene",
    "rest",
    "source_major",
    "source_severe",
    "source_falls",
]
EVENTS: dict[Event, str] = {
    "acts": "the next action",
    "hope_roll": "a roll with Hope",
    "hits": "a successful attack",
    "harmed": "damage is taken",
    "clears_hp": "HP is cleared",
    "clears_stress": "Stress is cleared",
    "scene": "the scene ends",
    "rest": "a rest",
    "source_major": "the attacker takes Major damage",
    "source_severe": "the attacker takes Severe damage",
    "source_falls": "the attacker falls",
}
OF_THE_SOURCE: tuple[Event, ...] = ("source_major", "source_severe", "source_falls")


class Until(Part, frozen=True, kw_only=True):
    """Whichever comes first."""

    events: Annotated[tuple[Event, ...], Meta(max_length=len(EVENTS))] = ()
    # A successful action roll with one of these breaks free.
    traits: Annotated[tuple[Trait, ...], Meta(max_length=6)] = ()
    # 0 for the source's own, which players are not told.
    difficulty: Annotated[int, Meta(ge=0, le=99)] = 0
    # Each time it is given adds a token of this name, and 1 to the Difficulty.
    token: Annotated[str, Meta(max_length=30)] = ""
    # The conditions that come as well, from that many tokens.
    worse: Conditions = ()
    worse_at: Few = 0

    @property
    def outlasts_the_scene(self) -> bool:
        return "scene" not in self.events and not {"rest", "clears_hp", "clears_stress"}.isdisjoint(
            self.events
        )

    def __str__(self) -> str:
        traits = " or ".join(trait.title() for trait in self.traits)
        roll = traits and f"a successful {traits} roll{f' ({self.difficulty})' if self.difficulty else ''}"
        ways = ", or ".join(filter(None, (roll, *(EVENTS[event] for event in self.events))))
        return ways and f"until {ways}"
