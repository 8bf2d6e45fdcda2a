"""Plays any rulebook at random. It knows only the commands' signatures and the buttons on the screens."""

import html
import json
import re
from contextlib import suppress
from functools import cache

from msgspec import inspect as types
from msgspec import to_builtins

from campaigns.seating import Seating
from combat.rules.refusal import Refusal
from combat.screens.pieces import Screens
from combat.screens.view import Scene
from combat.screens.visibility import GM

MARKUP = """<i>'"&</i>"""
WORDS = [
    "9 basic",
    "50 fire stun",
    "30 pummel",
    "Heal 3",
    "Revive 2",
    "Killing Blow",
    "2d6+1",
    "Reinforced",
    MARKUP,
]
# Commands that would otherwise empty the table before anything deep has happened on it.
RARE = re.compile(
    "remove|discard|clear_foes|drop_|add_character|add_foe|muster|duplicate|start_enc|add_saved"
)


def scene_of(game):
    """A scene with a player for each of the first two characters."""
    keys = [character.key for character in game.table.characters if not character.foe]
    owner = dict(zip(keys, ("one", "two"), strict=False))
    seating = Seating(
        name="Table",
        rulebook=game.book.key,
        invitation="invitation",
        code="CODE",
        roles={"gm": "gm", "one": "player", "two": "player", "display": "display", "stream": "stream"},
        owns={seat: frozenset([key]) for key, seat in owner.items()},
        owner=owner,
        passes=frozenset(),
        knocks=(),
    )
    return Scene(game.book, game.seq, game.table, seating)


_shape = cache(types.type_info)


def _leaves(value):
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def buttons(scene, heroes):
    screens = Screens(scene)
    drawn = [
        screens.whole(GM, "screens/gm", log=""),
        *(screens.whole(GM, "sheet", key=key) for key in heroes),
    ]
    return re.findall(r"""data-do="(\w+)" data-args='([^']*)'""", "".join(drawn))


class Monkey:
    def __init__(self, chance):
        self.chance = chance

    def look(self, scene):
        self.book = scene.book
        self.records = scene.table.records
        self.characters = [character.key for character in scene.table.characters]
        self.heroes = [character.key for character in scene.table.characters if not character.foe]
        self.buttons = {}
        for name, args in buttons(scene, self.heroes[:6]):
            self.buttons.setdefault(name, []).append(json.loads(html.unescape(args)))

    def command(self, name=None):
        pick = self.chance.choice
        if not name:
            name = pick([*self.book.commands, *self.buttons, *self.buttons])
            if RARE.search(name) and self.chance.random() < 0.9:
                return self.command()
        self.focus = pick(self.heroes * 3 + self.characters or ["nobody"])
        args = self._value(_shape(self.book.commands[name].arguments), "")
        if name in self.buttons and self.chance.random() < 0.8:
            args |= pick(self.buttons[name])
        return name, args

    def _value(self, kind, name):
        chance, pick = self.chance, self.chance.choice
        match kind:
            case types.Metadata():
                return self._value(kind.type, name)
            case types.UnionType():
                return self._value(pick(kind.types), name)
            case types.StructType():
                wanted = [f for f in kind.fields if f.required or chance.random() < 0.4]
                return {f.encode_name: self._value(f.type, f.encode_name) for f in wanted}
            case types.DictType() if name == "switches":
                return {
                    s.name: pick([True, False]) for s in self.book.switches if isinstance(s.default, bool)
                }
            case types.DictType():
                return {pick([pick(list(self.records)), "1"]): self._value(kind.value_type, name)}
            case types.CollectionType():
                return [self._value(kind.item_type, name) for _ in range(pick([1, 1, 2]))]
            case types.LiteralType():
                return pick(kind.values)
            case types.BoolType():
                return pick([True, False])
            case types.IntType() | types.FloatType():
                return min(max(pick([0, 1, 1, 2, 3, 6, 8, 15, 40]), kind.ge or 0), kind.le or 99)
            case types.StrType():
                return self._text(name)
        return None

    def _text(self, name):
        pick = self.chance.choice
        if name == "who" and self.chance.random() < 0.9:
            return self.focus
        if name in ("name", "terms", "notes", "description"):
            return pick([f"{MARKUP} {self.chance.randrange(99)}", "Hidden"])
        own = [
            leaf
            for leaf in _leaves(to_builtins(self.records.get(self.focus)))
            if isinstance(leaf, str) and leaf
        ]
        alike = [key for key in self.records if key.startswith(name)]
        return pick(
            pick(
                list(
                    filter(None, [self.heroes, self.characters, list(self.records), own, WORDS, alike, alike])
                )
            )
        )

    def play(self, game, names=(None,) * 30):
        """Try each of these commands as the GM, or any for None, until one lands. Returns its name."""
        self.look(scene_of(game))
        for name in names:
            chosen, args = self.command(name)
            with suppress(Refusal):
                game.do(chosen, **args)
                return chosen
        return None
