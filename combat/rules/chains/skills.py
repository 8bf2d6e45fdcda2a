"""Skills and lores, whose ranks are the dice of a check."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.chains.sheets import MOST_RANKS, MOST_SKILLS, Body, Skill
from combat.rules.commands import Commands
from combat.rules.fields import Key, Name
from combat.rules.receipts import counted
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

commands = Commands()
Ranks = Annotated[int, Meta(ge=0, le=MOST_RANKS)]


def with_skill(sheet: Body, name: str, ranks: int, field: str) -> Body:
    """A skill keeps its place, so that its button does not move. At 0 ranks it goes."""
    skills = list(sheet.skills)
    place = skills.index(old) if (old := sheet.skill(name)) else len(skills)
    skills[place : place + 1] = [Skill(name=name, ranks=ranks)] if ranks else []
    if len(skills) > MOST_SKILLS:
        raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills and lores.", field)
    return replace(sheet, skills=tuple(skills))


@commands.anyone
def set_skill(turn: Turn, who: Key, name: Name, ranks: Ranks = 1) -> None:
    """Give a character a skill or a lore, or change its ranks. At 0 it leaves the sheet."""
    character = turn.own(who, Body)
    turn.write(character, with_skill(character.sheet, name, ranks, "name"))
    turn.say(character, f"now has {counted(ranks, 'rank')} in {name}.")
