"""The last Hit Point: death moves and scars."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.sheets import MOST_HOPE, Hero, HouseRules
from combat.rules.turn import Turn

commands = Commands()
ScarText = Annotated[str, Meta(max_length=200)]
ScarNumber = Annotated[int, Meta(ge=1, le=MOST_HOPE)]


def _prompted(turn: Turn, who: str, prompt: int, kind: str) -> Character[Hero]:
    hero = turn.own(who, Hero)
    if hero.sheet.prompt != kind or hero.sheet.fell != prompt:
        raise Refusal(f"That choice for {hero.name} is no longer waiting: it was made or undone.")
    return hero


@commands.anyone
def death_move(turn: Turn, who: Key, prompt: int, move: Literal["avoid", "risk", "blaze"]) -> None:
    """Answer the last Hit Point: Avoid Death, Risk It All, or a Blaze of Glory."""
    hero = _prompted(turn, who, prompt, "death_move")
    if move == "blaze":
        turn.update(hero, standing="blaze")
        turn.say(hero, "goes out in a Blaze of Glory. Their final act will succeed critically.", mood="fall")
    elif move == "avoid":
        _avoid_death(turn, hero)
    else:
        _risk_it_all(turn, hero)


def _avoid_death(turn: Turn, hero: Character[Hero]) -> None:
    later = turn.one(HouseRules).scar_roll_on_waking
    hero = turn.update(hero, standing="unconscious", scar_rolls_owed=hero.sheet.scar_rolls_owed + later)
    turn.say(hero, "avoids death and falls unconscious. The situation worsens.", mood="fall")
    if not later:
        _roll_for_scar(turn, hero)


def _roll_for_scar(turn: Turn, hero: Character[Hero]) -> None:
    die, level = turn.cup.roll(12), hero.sheet.level
    turn.say(hero, f"rolls {die} on the Hope Die at level {level}{': no scar' if die > level else ''}.")
    if die <= level and hero.sheet.hope_max:
        _scar(turn, hero, "")


def _scar(turn: Turn, hero: Character[Hero], description: str) -> None:
    if len(hero.sheet.scars) >= MOST_HOPE:
        raise Refusal(f"{hero.name} has no Hope slot left to cross out.")
    hero = turn.write(hero, replace(hero.sheet, scars=(*hero.sheet.scars, description)).hopeful(0))
    named = f" ({description})" if description else ""
    turn.say(hero, f"gains a scar{named}, which crosses out a Hope slot.", mood="scar")
    if not hero.sheet.hope_max and hero.sheet.status != "dead":
        turn.say(
            turn.update(hero, standing="retired", to_split=0), "has no Hope left, and retires.", mood="death"
        )


def _risk_it_all(turn: Turn, hero: Character[Hero]) -> None:
    hope, fear = turn.cup.roll(12), turn.cup.roll(12)
    roll = f"risks it all: Hope {hope}, Fear {fear}."
    if fear > hope:
        turn.say(turn.write(hero, hero.sheet.killed()), f"{roll} They die.", mood="death")
    elif fear == hope:
        turn.say(turn.write(hero, hero.sheet.restored()), f"{roll} All HP and Stress clear.", mood="return")
    elif hero.sheet.stress_marked:
        turn.say(turn.update(hero, to_split=hope), f"{roll} They stand, with {hope} to clear.", mood="return")
    else:
        turn.say(hero, roll)
        _stand(turn, hero, hope, 0)


def _stand(turn: Turn, hero: Character[Hero], hp: int, stress: int) -> None:
    sheet = hero.sheet
    turn.write(hero, replace(sheet.healed(hp, stress), standing="conscious", to_split=0))
    words = f"{min(hp, sheet.hp_marked)} HP and {min(stress, sheet.stress_marked)} Stress"
    turn.say(hero, f"stays on their feet, and clears {words}.", mood="return")


@commands.anyone
def split(turn: Turn, who: Key, prompt: int, hp: Annotated[int, Meta(ge=1, le=12)]) -> None:
    """Share out the Hope Die of a Risk It All: `hp` to Hit Points, and the rest to Stress."""
    hero = _prompted(turn, who, prompt, "split")
    if hp > hero.sheet.to_split:
        raise Refusal(f"The Hope Die showed only {hero.sheet.to_split}.", "hp")
    _stand(turn, hero, hp, hero.sheet.to_split - hp)


@commands.anyone
def scar_roll(turn: Turn, who: Key, prompt: int) -> None:
    """Make the scar roll that is owed on waking."""
    hero = _prompted(turn, who, prompt, "scar_roll")
    _roll_for_scar(turn, turn.update(hero, scar_rolls_owed=hero.sheet.scar_rolls_owed - 1))


@commands.anyone
def cross(turn: Turn, who: Key) -> None:
    """End a Blaze of Glory whose last action needed no roll."""
    hero = turn.own(who, Hero)
    if hero.status != "blaze":
        raise Refusal(f"{hero.name} is not in a Blaze of Glory.")
    turn.say(turn.write(hero, hero.sheet.killed()), "has taken their last action, and dies.", mood="death")


@commands.gm
def add_scar(turn: Turn, who: Key, description: ScarText = "") -> None:
    """Cross out one of a hero's Hope slots."""
    _scar(turn, turn.seen(who, Hero), description)


def _scars_but(hero: Character[Hero], number: int, *instead: str) -> tuple[str, ...]:
    scars = hero.sheet.scars
    if number > len(scars):
        raise Refusal(f"{hero.name} has no such scar.")
    return (*scars[: number - 1], *instead, *scars[number:])


@commands.anyone
def describe_scar(turn: Turn, who: Key, scar: ScarNumber, description: ScarText) -> None:
    """Say what a scar is. Scars count from 1."""
    hero = turn.own(who, Hero)
    turn.update(hero, scars=_scars_but(hero, scar, description))
    turn.say(hero, f"bears a scar: {description or 'untold'}.")


@commands.gm
def heal_scar(turn: Turn, who: Key, scar: ScarNumber = 1) -> None:
    """Take a scar away, which gives its Hope slot back."""
    hero = turn.seen(who, Hero)
    standing = "unconscious" if hero.sheet.status == "retired" else hero.sheet.standing
    turn.update(hero, scars=_scars_but(hero, scar), standing=standing)
    turn.say(hero, "is healed of a scar, and has a Hope slot back.")
