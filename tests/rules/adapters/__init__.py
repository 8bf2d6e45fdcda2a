"""From the names in a cases file to the real rules: one module a rulebook, each with an `Adapter`."""

from importlib import import_module

from tests.support.game import Game


class Base:
    """A step `do = "x"` is the method `do_x`. A fact is the method `fact_x`, or one of the sheet's facts."""

    def __init__(self, case):
        self.game = Game(case["rulebook"], **case.get("options", {}))
        for name, spec in case["characters"].items():
            self.add(name, dict(spec))

    def add(self, name, spec):
        raise NotImplementedError

    def key(self, name):
        return self.game[name].key

    def do_wait(self, seconds):
        self.game.wait(seconds)

    def fact(self, who, name):
        if "." in name and name.split(".")[0] in ("table", *(c.name for c in self.game.table.characters)):
            who, name = name.split(".", 1)
        name, *path = name.split(".", 1)
        character = self.game[who] if who and who != "table" else None
        if method := getattr(self, f"fact_{name}", None):
            return method(character, *path)
        return character.sheet.facts()[name]

    def fact_status(self, character):
        return character.status

    def fact_prompt(self, character):
        return character.sheet.prompt or "none"


def adapter_for(case):
    return import_module(f"{__name__}.{case['rulebook']}").Adapter(case)
