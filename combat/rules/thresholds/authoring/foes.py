"""Making and editing a foe's numbers."""

from typing import Annotated

from msgspec import Meta

from combat.rules import dice
from combat.rules.commands import Commands
from combat.rules.fields import Key, Label, Name, Roll, Text
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, muster
from combat.rules.thresholds.authoring.editing import amend
from combat.rules.thresholds.data.terms import Types
from combat.rules.thresholds.sheets import Foe
from combat.rules.thresholds.sheets.body import Defences, Stat, Threshold
from combat.rules.thresholds.sheets.foe import Tier
from combat.rules.turn import Turn

commands = Commands()
FoeHp = Annotated[int, Meta(ge=1, le=99)]


def _limits(major: int, severe: int) -> tuple[int, ...]:
    """0 stands for no such threshold."""
    if severe and not 0 < major <= severe:
        raise Refusal("A Severe threshold needs a Major one that is no higher.", "severe")
    return tuple(filter(None, (major, severe)))


def _dice_text(expression: Roll | None, field: str) -> str | None:
    if expression is None:
        return None
    parsed = dice.parse(expression, field)
    return str(expression) if field == "bonus" or parsed.dice or parsed.flat > 0 else ""


@commands.gm
def add_foe(
    turn: Turn,
    name: Name,
    hp: FoeHp = 4,
    stress: Stat = 3,
    difficulty: Stat = 12,
    major: Threshold = 0,
    severe: Threshold = 0,
    attack: Label = "",
    bonus: Roll = 0,
    damage: Roll = 0,
    types: Types = ("physical",),
    direct: bool = False,
    minion: Stat = 0,
    horde: Roll = 0,
    resist: Defences = (),
    immune: Defences = (),
    notes: Text = "",
    count: Copies = 1,
    hidden: bool = False,
    tier: Tier = 0,
    role: Label = "",
    range: Label = "",
) -> None:
    """Bring on foes from their numbers. Several Minions make one group."""
    sheet = Foe(
        hp=1 if minion else hp,
        stress=stress,
        difficulty=difficulty,
        limits=_limits(major, severe),
        attack=attack,
        bonus=_dice_text(bonus, "bonus") or "0",
        damage=_dice_text(damage, "damage") or "",
        types=types,
        direct=direct,
        minion=minion,
        horde=_dice_text(horde, "horde") or "",
        resist=resist,
        immune=immune,
        tier=tier,
        role=role,
        range=range,
    )
    muster(turn, name, sheet, count=count, hidden=hidden, notes=notes)


@commands.gm
def edit_foe(
    turn: Turn,
    who: Key,
    hp: FoeHp | None = None,
    stress: Stat | None = None,
    difficulty: Stat | None = None,
    major: Threshold | None = None,
    severe: Threshold | None = None,
    attack: Label | None = None,
    bonus: Roll | None = None,
    damage: Roll | None = None,
    types: Types | None = None,
    direct: bool | None = None,
    minion: Stat | None = None,
    horde: Roll | None = None,
    resist: Defences | None = None,
    immune: Defences | None = None,
    tier: Tier | None = None,
    role: Label | None = None,
    range: Label | None = None,
) -> None:
    """Change a foe's numbers. Whatever is left out stays."""
    foe = turn.seen(who, Foe)
    old_major, old_severe, *_ = (*foe.sheet.limits, 0, 0)
    amend(
        turn,
        foe,
        hp=hp,
        stress=stress,
        difficulty=difficulty,
        limits=_limits(old_major if major is None else major, old_severe if severe is None else severe),
        attack=attack,
        bonus=_dice_text(bonus, "bonus"),
        damage=_dice_text(damage, "damage"),
        types=types,
        direct=direct,
        minion=minion,
        horde=_dice_text(horde, "horde"),
        tier=tier,
        role=role,
        range=range,
        resist=resist,
        immune=immune,
    )
