"""Making sheets, and the GM's hand on any number."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Amount, Count, Key, Label, Name, Text
from combat.rules.hellsgate.sheets import Fighter
from combat.rules.receipts import listed
from combat.rules.refusal import Refusal
from combat.rules.roster import Copies, enrol, muster
from combat.rules.spirit.soul import Soul
from combat.rules.spirit.souls import Tally
from combat.rules.turn import Turn

commands = Commands()
Level = Annotated[int, Meta(ge=1, le=999)]
State = Literal["conscious", "unconscious", "dying", "dead", "true_death"]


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
) -> None:
    """Unless `deaths` says otherwise, each soul mark came of one True Death."""
    soul = Soul(deity=deity, undead=undead, marks=marks, deaths=marks if deaths is None else deaths)
    enrol(turn, name, Fighter(level=level, hp=hp, hp_now=hp, armor_rating=armor_rating), soul=soul)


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
    sheet = Fighter(level=level, hp=hp, hp_now=hp, armor_rating=armor_rating)
    muster(turn, name, sheet, count=count, hidden=hidden, notes=notes)


@commands.gm
def set_by_hand(
    turn: Turn,
    who: Key,
    level: Level | None = None,
    hp: Count | None = None,
    armor_rating: Amount | None = None,
    hp_now: Annotated[int, Meta(ge=-99999, le=9999)] | None = None,
    status: State | None = None,
) -> None:
    character = turn.seen(who, Fighter)
    old = character.sheet
    if status == "true_death" and character.foe:
        raise Refusal("A foe has no True Death.", "status")
    rating = old.armor_rating if armor_rating is None else armor_rating
    sheet = replace(old, level=level or old.level, hp=hp or old.hp, armor_rating=rating)
    if hp_now is None:
        # The unhurt stay unhurt, and a larger total raises nobody from the dead.
        sheet = sheet.at_hp(sheet.hp if old.hp_now == old.hp else old.hp_now)
        sheet = sheet.killed() if old.status == "dead" != sheet.status else sheet
    elif hp_now > sheet.hp:
        raise Refusal(f"{character.name} has room for {sheet.hp} HP.", "hp_now")
    else:
        sheet = sheet.revived(hp_now) if hp_now > -sheet.hp else sheet.at_hp(hp_now)
    sheet = _in_state(sheet, status) if status else sheet

    spoken = {"level": "level", "hp": "HP total", "armor_rating": "Armor Rating", "hp_now": "HP"}
    words = [
        f"{word} {new}"
        for name, word in spoken.items()
        if (new := getattr(sheet, name)) != getattr(old, name)
    ]
    words += [status.replace("_", " ").title()] if status else []
    if words:
        turn.say(turn.write(character, replace(sheet, last_call="")), f"is set to {listed(words)}.")
    else:
        turn.write(character, sheet)


def _in_state(sheet: Fighter, status: State) -> Fighter:
    match status:
        case "conscious":
            return sheet.revived(max(1, sheet.hp_now))
        case "unconscious":
            return sheet.revived(0)
        case "dying":
            if sheet.hp == 1:
                raise Refusal("With a total of 1 HP, -1 is already Dead.", "status")
            return sheet.revived(sheet.hp_now if -sheet.hp < sheet.hp_now < 0 else -1)
        case "dead":
            return replace(sheet.killed(), departure="")
        case "true_death":
            return sheet.banished()
