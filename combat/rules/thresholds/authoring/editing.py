"""Making and editing heroes: classes, levels, and the GM's hand on any number."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name
from combat.rules.receipts import listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.roster import enrol
from combat.rules.thresholds.authoring.collection import SavedArmor, SavedClass
from combat.rules.thresholds.authoring.equipment import ArmorValues, Slots, equipped, hero_type, numbered
from combat.rules.thresholds.data.terms import Trait
from combat.rules.thresholds.data.traits import Bonus
from combat.rules.thresholds.sheets import MOST, Body, Hero, Status
from combat.rules.thresholds.sheets.body import Boxes, Defences, Stat
from combat.rules.thresholds.sheets.gear import MOST_PROFICIENCY
from combat.rules.thresholds.sheets.hero import Proficiency
from combat.rules.thresholds.sheets.outfitted import Level
from combat.rules.turn import Turn

commands = Commands()
_SPOKEN = {"hp": "HP", "hp_marked": "HP marked", "base_evasion": "Evasion", "limits": "thresholds"}
_SPOKEN |= {"proficiency": "Proficiency", "spellcast": "Spellcast trait"}


@commands.anyone
def add_character(
    turn: Turn,
    name: Name,
    level: Level = 1,
    hp: Boxes | None = None,
    stress: Boxes | None = None,
    evasion: Stat | None = None,
    armor_bonus: Slots = 0,
    armor: ArmorValues | None = None,
    saved_armor: Label = "",
    saved_class: Label = "",
) -> None:
    """Numbers that are left out come from the class, if one is picked. Proficiency starts at the tier."""
    base = SavedClass.blank("")
    base = turn.find(saved_class, SavedClass, "class") if saved_class else base
    sheet = hero_type(turn)(
        level=level,
        hp=hp or base.hp,
        stress=stress or base.stress,
        base_evasion=base.evasion if evasion is None else evasion,
        armor_bonus=armor_bonus,
        features=numbered(base.features, f"{turn.seq}c"),
    )
    sheet = replace(sheet, proficiency=sheet.tier)
    picked = turn.find(saved_armor, SavedArmor, "armor").armor if saved_armor else None
    if worn := (armor or ArmorValues()).over(picked, turn):
        sheet = equipped(sheet, worn, str(turn.seq))
    enrol(turn, name, sheet)


def amend(turn: Turn, character: Character[Body], verb: str = "now has", **fields: Any) -> None:
    old = character.sheet
    changed = {name: value for name, value in fields.items() if value not in (None, getattr(old, name))}
    sheet = replace(old, **changed)
    sheet = replace(
        sheet, hp_marked=min(sheet.hp_marked, sheet.hp), stress_marked=min(sheet.stress_marked, sheet.stress)
    )
    if old.status != "conscious" and not old.hp_left and "hp_marked" not in changed:
        # A larger track is no healing.
        sheet = replace(sheet, hp_marked=sheet.hp)
    turn.write(character, sheet.healed())
    if changed:
        words = [f"{_SPOKEN.get(name, name.replace('_', ' '))} {_spoken(v)}" for name, v in changed.items()]
        turn.say(character, f"{verb} {listed(words)}.")


def _proficiency_at(sheet: Hero, level: int) -> int:
    return max(1, min(MOST_PROFICIENCY, sheet.proficiency + replace(sheet, level=level).tier - sheet.tier))


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ("/".join(map(str, value)) if isinstance(value, tuple) else str(value)) or "none"


@commands.anyone
def edit(
    turn: Turn,
    who: Key,
    level: Level | None = None,
    hp: Boxes | None = None,
    stress: Boxes | None = None,
    evasion: Stat | None = None,
    armor_bonus: Slots | None = None,
    resist: Defences | None = None,
    immune: Defences | None = None,
    traits: dict[Trait, Bonus] | None = None,
    proficiency: Proficiency | None = None,
    spellcast: Trait | Literal[""] | None = None,
) -> None:
    """Change a hero's numbers. Whatever is left out stays, and so does any trait that is not named.

    Only Proficiency follows the level, by one for each tier.
    """
    if level and not proficiency:
        proficiency = _proficiency_at(turn.own(who, Hero).sheet, level)
    numbers = {
        "level": level,
        "hp": hp,
        "stress": stress,
        "base_evasion": evasion,
        "armor_bonus": armor_bonus,
        "proficiency": proficiency,
    }
    amend(turn, turn.own(who, Hero), "now has", **numbers, resist=resist, immune=immune, spellcast=spellcast)
    hero = turn.own(who, Hero)
    held = hero.sheet.traits
    if new := {str(name): bonus for name, bonus in (traits or {}).items() if bonus != getattr(held, name)}:
        turn.update(hero, traits=replace(held, **new))
        turn.say(hero, f"now has {listed([f'{name.title()} {bonus:+}' for name, bonus in new.items()])}.")


@commands.anyone
def level_up(turn: Turn, who: Key, hp: bool = False, stress: bool = False, evasion: bool = False) -> None:
    """One level, and one more of whatever is ticked. A new tier raises Proficiency too."""
    hero = turn.own(who, Hero)
    sheet = hero.sheet
    if sheet.at_top_level:
        raise Refusal(f"{hero.name} is already level {sheet.level}.")
    if max(sheet.hp + hp, sheet.stress + stress) > MOST:
        raise Refusal(f"Hit Points and Stress stop at {MOST}.")
    gains = {
        "hp": sheet.hp + hp,
        "stress": sheet.stress + stress,
        "base_evasion": sheet.base_evasion + evasion,
        "proficiency": _proficiency_at(sheet, sheet.level + 1),
    }
    amend(turn, hero, "reaches", level=sheet.level + 1, **gains)


@commands.gm
def set_by_hand(
    turn: Turn,
    who: Key,
    hp_marked: Stat | None = None,
    stress_marked: Stat | None = None,
    slots_marked: Slots | None = None,
    hope: Annotated[int, Meta(ge=0, le=6)] | None = None,
    status: Status | None = None,
) -> None:
    """Set marks, Hope or a status outright, with none of the rules that lead there."""
    character = turn.seen(who, Body)
    for field, value, most in (
        ("hp_marked", hp_marked, character.sheet.hp),
        ("stress_marked", stress_marked, character.sheet.stress),
        ("slots_marked", slots_marked, getattr(character.sheet, "armor_score", 0)),
        ("hope", hope, getattr(character.sheet, "hope_max", 0)),
    ):
        if value is not None and value > most:
            raise Refusal(f"{character.name} has room for {most} there.", field)
    amend(turn, character, "is set to", hp_marked=hp_marked, stress_marked=stress_marked)
    if (slots_marked, hope, status) == (None, None, None):
        return
    amend(turn, turn.seen(who, Hero), "is set to", hope=hope)
    hero = turn.seen(who, Hero)
    if slots_marked not in (None, hero.sheet.slots_marked):
        hero = turn.write(hero, hero.sheet.slots_changed((slots_marked or 0) - hero.sheet.slots_marked))
        turn.say(hero, f"is set to Armor Slots marked {slots_marked}.")
    if status and status != hero.sheet.status:
        if hero.sheet.companion_of or status == "out":
            raise Refusal("Only a companion is out, and its Stress decides that.", "status")
        # Only the conscious have HP left, and they have at least 1.
        marked = min(hero.sheet.hp_marked, hero.sheet.hp - 1) if status == "conscious" else hero.sheet.hp
        hero = turn.update(hero, standing=status, hp_marked=marked, fell=turn.seq, to_split=0)
        turn.say(hero, f"is set to {status.replace('_', ' ')}.", mood="death" if status == "dead" else "")
