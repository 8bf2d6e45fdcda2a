"""Making sheets, and the GM's hand on any number."""

from combat.rules.commands import Commands
from combat.rules.fields import Amount, Count, Key, Label, Name, Text
from combat.rules.hellsgate.sheets import Fighter, HitPoints, Level
from combat.rules.hellsgate.steps import ByHand, State
from combat.rules.hellsgate.trail import dated, record
from combat.rules.receipts import listed
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, enrol, muster
from combat.rules.spirit.soul import Soul
from combat.rules.spirit.souls import Tally
from combat.rules.turn import Turn

commands = Commands()
_SPOKEN = {"level": "level", "hp": "HP total", "armor_rating": "Armor Rating", "hp_now": "HP"}


@commands.anyone
def add_character(
    turn: Turn,
    name: Name,
    level: Level = 1,
    hp: Count = 10,
    armor_rating: Amount = 0,
    deity: Label = "",
    undead: bool = False,
    marks: Tally = 0,
    deaths: Tally | None = None,
    player: Label = "",
    team: Label = "",
) -> None:
    """Add a player's character. Unless `deaths` says otherwise, each soul mark came of one True Death."""
    soul = Soul(deity=deity, undead=undead, marks=marks, deaths=marks if deaths is None else deaths)
    sheet = Fighter(level=level, hp=hp, hp_now=hp, armor_rating=armor_rating, player=player, team=team)
    enrol(turn, name, sheet, soul=soul)


@commands.gm
def add_foe(
    turn: Turn,
    name: Name,
    level: Level = 1,
    hp: Count = 10,
    armor_rating: Amount = 0,
    notes: Text = "",
    count: Copies = 1,
    hidden: bool = False,
) -> None:
    """Add a foe, or `count` of them."""
    sheet = Fighter(level=level, hp=hp, hp_now=hp, armor_rating=armor_rating)
    muster(turn, name, sheet, count=count, hidden=hidden, notes=notes)


@commands.gm
def set_by_hand(
    turn: Turn,
    who: Key,
    level: Level | None = None,
    hp: Count | None = None,
    armor_rating: Amount | None = None,
    hp_now: HitPoints | None = None,
    status: State | None = None,
    player: Label | None = None,
    team: Label | None = None,
) -> None:
    """Set any of a sheet's numbers, its state, its player or its team."""
    character = turn.seen(who, Fighter)
    total = hp or character.sheet.hp
    if status == "true_death" and character.foe:
        raise Refusal("A foe has no True Death.", "status")
    if status == "dying" and total == 1:
        raise Refusal("With a total of 1 HP, -1 is already Dead.", "status")
    if hp_now is not None and hp_now > total:
        raise Refusal(f"{character.name} has room for {total} HP.", "hp_now")

    named = {name: text for name, text in (("player", player), ("team", team)) if text is not None}
    words = [
        f"{name} {text or 'none'}" for name, text in named.items() if text != getattr(character.sheet, name)
    ]
    character = turn.update(character, **named)
    if any(given is not None for given in (level, hp, armor_rating, hp_now, status)):
        step = ByHand(
            **dated(turn), level=level, hp=hp, armor_rating=armor_rating, hp_now=hp_now, status=status
        )
        _, before, after, _ = record(turn, character, step)
        changed = [name for name in _SPOKEN if getattr(after, name) != getattr(before, name)]
        words += [f"{_SPOKEN[name]} {getattr(after, name)}" for name in changed]
        words += [status.replace("_", " ").title()] if status else []
    if words:
        turn.say(character, f"is set to {listed(words)}.")
