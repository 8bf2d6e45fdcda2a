from typing import get_args

from msgspec.structs import replace

from combat.rules.thresholds.equipment import equipped, numbered
from combat.rules.thresholds.features import Feature
from combat.rules.thresholds.sheets import Armor, Foe
from tests.rules.adapters.spirit import WithRealm


def features(spec):
    for kind, effect in (("reduce", "subtract"), ("extra_slots", "extra_slots")):
        for against, amount in spec.pop(kind, {}).items():
            yield Feature(name=kind, effect=effect, against=against, amount=amount)
    for effect in ("steps_per_slot", "stress_per_slot"):
        if effect in spec:
            yield Feature(name=effect, effect=effect, amount=spec.pop(effect))
    if "slots_only" in spec:
        yield Feature(name="slots_only", effect="slots_only", against=spec.pop("slots_only"))


class Adapter(WithRealm):
    def __init__(self, case):
        super().__init__(case)
        self.game.do("fear", change=case.get("fear", 0))

    def sheet(self, spec):
        spec["features"] = numbered(tuple(features(spec)), "f")
        spec |= {name: tuple(spec[name]) for name in ("resist", "immune") if name in spec}
        if spec.pop("foe", False):
            return Foe(limits=tuple(spec.pop("thresholds", ())), difficulty=spec.pop("evasion", 10), **spec)
        armor, slots = spec.pop("armor", None), spec.pop("slots_marked", 0)
        evasion, scars = spec.pop("evasion", 10), ("",) * spec.pop("scars", 0)
        sheet = get_args(self.game.book.sheet)[0](base_evasion=evasion, **spec)
        sheet = equipped(sheet, Armor(name="Armor", **armor), "1") if armor else sheet
        return replace(sheet, scars=scars).slots_changed(slots)

    def add(self, name, spec):
        sheet = self.sheet(spec)
        self.game.add(name, sheet, foe=isinstance(sheet, Foe))

    def own(self, command, who, **args):
        self.game.do(command, who=self.key(who), **args)

    def do_hit(self, who, damage, **args):
        self.game.do("hit", targets=[self.key(who)], amount=damage, **args)

    def do_attack(self, who, damage, **args):
        self.game.do("attack", targets=[self.key(who)], amount=damage, **args)

    def do_answer(self, who, **args):
        waiting = getattr(self.game[who].sheet, "waiting", ())
        self.own("answer", who, prompt=waiting[0].seq if waiting else 0, **args)

    def do_stress(self, who, **args):
        self.game.do("stress", targets=[self.key(who)], **args)

    def do_clear(self, who, **tracks):
        for track, amount in tracks.items():
            self.game.do("clear", targets=[self.key(who)], track=track, amount=amount)

    def do_death_move(self, who, **args):
        self.own("death_move", who, prompt=self.game[who].sheet.fell, **args)

    def do_split(self, who, **args):
        self.own("split", who, prompt=self.game[who].sheet.fell, **args)

    def do_cross(self, who):
        self.own("cross", who)

    def do_resurrect(self, who):
        self.own("resurrect", who)

    def do_heal_scar(self, who):
        self.own("heal_scar", who)

    def do_roll(self, who, **args):
        self.own("roll", who, **args)

    def do_rest(self, **args):
        self.game.do("rest", **args)

    def do_rest_move(self, who, on=None, **args):
        self.own("rest_move", who, on=self.key(on or who), **args)

    def do_finish_rest(self):
        self.game.do("finish_rest")

    def fact_scars(self, character):
        return len(character.sheet.scars)

    def fact_fear(self, _):
        fear = self.game.table.get("fear")
        return fear.held if fear else 0

    def fact_result(self, _):
        receipt = self.game.receipt
        if "critical" in receipt:
            return "critical"
        return "success" if "success" in receipt or "is hit." in receipt else "failure"
