"""A starter library and a sample campaign, all of our own invention."""

from msgspec.structs import replace

from combat.rules.chains.scale import Effect, Source
from combat.rules.chains.sheets import Body, Skill
from combat.rules.library import Encounter, Group, SavedFoe, save
from combat.rules.roster import muster
from combat.rules.turn import Turn


def _sheet(truths: dict[str, int], *sources: tuple[str, Effect, str], scars: tuple[str, ...] = ()) -> Body:
    made = tuple(Source(name=name, effect=effect, against=against) for name, effect, against in sources)
    return Body.of(truths.items(), sources=made, scars=scars)


FOES = {
    "Brine Knight": _sheet(
        {"Barnacled plate": 5, "An order long drowned": 3, "Rusted greatsword": 3},
        ("Barnacles", "resistant", "cut"),
        ("Steeped in the sea", "immune", "salt"),
        ("Wet iron", "vulnerable", "shock"),
    ),
    "Tallow Widow": _sheet(
        {"A hundred borrowed faces": 4, "The wick in her heart": 2},
        ("No blood", "immune", "poison"),
        ("Made of wax", "ruinous", "burn"),
    ),
    "Pan Raker": _sheet({"Paid by the sack": 2, "Long rake": 2}, ("Half starved", "vulnerable", "fear")),
    "Gull Mob": _sheet({"Too many to count": 4}, ("Scattered", "resistant", "pierce")),
}
SKILLS = {
    "Odile": {"Fight": 2, "Lead": 2, "Endure": 1, "Marsh lore": 3},
    "Corvin": {"Shoot": 3, "Sneak": 2, "Bluff": 1},
    "Sabeth": {"Notice": 2, "Mend": 2, "Tide lore": 3},
    "Hob": {"Fight": 2, "Endure": 3, "Haggle": 1},
}


def starters(turn: Turn) -> None:
    for name, sheet in FOES.items():
        save(turn, SavedFoe, name, sheet=sheet)


def sample(turn: Turn) -> None:
    party = {
        "Odile": _sheet(
            {"Keeper of the causeway": 4, "Grandmother’s billhook": 5, "A one-eyed mule": 2},
            ("Oilskin coat", "resistant", "freeze"),
            ("Marsh-born", "vulnerable", "salt"),
        ),
        "Corvin": _sheet(
            {"I never miss twice": 4, "Owed by a duchess": 3, "Quick on the stairs": 3},
            ("Gallows humour", "resistant", "fear"),
            scars=("A rope burn that never paled",),
        ),
        "Sabeth": _sheet(
            {"Reads the tide tables": 3, "Kiln-glass lantern": 4, "My brother lives": 3},
            ("Years at the kiln", "resistant", "burn"),
            ("An open mind", "ruinous", "psychic"),
        ),
        "Hob": _sheet({"Built like a barn": 6, "Everyone’s cousin": 3}).with_injury("Pierce", 2),
    }
    for name, sheet in party.items():
        skills = tuple(Skill(name=skill, ranks=ranks) for skill, ranks in SKILLS[name].items())
        turn.add(name, replace(sheet, skills=skills))
    muster(turn, "Brine Knight", FOES["Brine Knight"], notes="Stands aside for anyone who names his order.")
    muster(turn, "Tallow Widow", FOES["Tallow Widow"], hidden=True)
    groups = (
        Group(name="Pan Raker", sheet=FOES["Pan Raker"], count=3),
        Group(name="Gull Mob", sheet=FOES["Gull Mob"]),
    )
    save(turn, Encounter, "Trouble at the salt pans", groups=groups)
