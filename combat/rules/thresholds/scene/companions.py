"""Companions: a hero's animal, which marks Stress where others mark Hit Points."""

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Name
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.roster import enrol
from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.equipment import hero_type
from combat.rules.thresholds.harm.hits import require_conscious
from combat.rules.thresholds.sheets import Hero, Weapon
from combat.rules.thresholds.sheets.body import Boxes, Stat
from combat.rules.turn import Turn

commands = Commands()


def heroes(turn: Turn) -> list[Character[Hero]]:
    """The party without its companions."""
    return [member for member in turn.party(Hero) if not member.sheet.companion_of]


def companions(turn: Turn, of: str = "") -> list[Character[Hero]]:
    return [c for c in turn.party(Hero) if c.sheet.companion_of and of in ("", c.sheet.companion_of)]


def keeper(turn: Turn, member: Character[Hero]) -> Character[Hero]:
    """Whose Hope a member of the party gains and spends: a companion's hero's, and a hero's own."""
    found = turn.get(member.sheet.companion_of or member.key) or turn.get(member.key)
    return found if isinstance(found, Character) else member


def _trained(companion: Hero, hero: Hero) -> Hero:
    return replace(companion, traits=hero.traits, spellcast=hero.spellcast, proficiency=hero.proficiency)


def keep_in_step(turn: Turn, hero: Character[Hero]) -> None:
    """A companion's sheet shows the numbers that it attacks with, which are its hero's."""
    before = turn.before.get(hero.key)
    if isinstance(before, Character) and _trained(before.sheet, hero.sheet) != before.sheet:
        for companion in companions(turn, of=hero.key):
            turn.write(companion, _trained(companion.sheet, hero.sheet))


@commands.anyone
def add_companion(turn: Turn, who: Key, name: Name, evasion: Stat = 10, stress: Boxes = 3) -> None:
    """Give a hero a companion. It attacks with their Spellcast trait and Proficiency."""
    hero = turn.own(who, Hero)
    if hero.sheet.companion_of:
        raise Refusal(f"{hero.name} is a companion, and cannot have one.")
    if not turn.actor.gm:
        require_conscious(hero)
    sheet = hero_type(turn)(companion_of=who, hp=1, hope=0, base_evasion=evasion, stress=stress)
    enrol(turn, name, armed(_trained(sheet, hero.sheet), Weapon(name="Attack", range="Melee")))
