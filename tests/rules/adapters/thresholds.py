from typing import get_args

from msgspec.structs import replace

from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.equipment import equipped, numbered
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.traits import Experience, Traits
from combat.rules.thresholds.reading.reader import read_feature
from combat.rules.thresholds.sheets import Armor, Foe, Weapon
from tests.rules.adapters.spirit import WithRealm


def features(spec):
    for written in spec.pop("features", ()):
        name, _, text = written.partition(":")
        yield read_feature(name, text.strip(), foe=spec.get("foe", False))
    for kind, effect in (("reduce", "subtract"), ("extra_slots", "extra_slots")):
        for against, amount in spec.pop(kind, {}).items():
            yield Feature(name=kind, effect=effect, against=against, amount=amount)
    if moves := spec.pop("extra_rest_moves", 0):
        yield Feature(name="extra_rest_moves", effect="rest_moves", amount=moves)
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
        spec |= {name: tuple(spec[name]) for name in ("resist", "immune", "conditions") if name in spec}
        spec["experiences"] = tuple(
            Experience(name=n, bonus=b) for n, b in spec.pop("experiences", {}).items()
        )
        if spec.pop("foe", False):
            spec |= {name: str(spec[name]) for name in ("bonus", "damage") if name in spec}
            return Foe(limits=tuple(spec.pop("thresholds", ())), difficulty=spec.pop("evasion", 10), **spec)
        armor, slots = spec.pop("armor", None), spec.pop("slots_marked", 0)
        evasion, scars = spec.pop("evasion", 10), ("",) * spec.pop("scars", 0)
        weapons, traits = spec.pop("weapons", {}), Traits(**spec.pop("traits", {}))
        spec |= {"companion_of": self.key(spec["companion_of"])} if "companion_of" in spec else {}
        sheet = get_args(self.game.book.sheet)[0](base_evasion=evasion, traits=traits, **spec)
        for name, weapon in weapons.items():
            sheet = armed(sheet, Weapon(name=name, **weapon))
        sheet = equipped(sheet, Armor(name="Armor", **armor), "1") if armor else sheet
        return replace(sheet, scars=scars).slots_changed(slots)

    def add(self, name, spec):
        sheet = self.sheet(spec)
        self.game.add(name, sheet, foe=isinstance(sheet, Foe))

    def own(self, command, who, **args):
        self.game.do(command, who=self.key(who), **args)

    def do_hit(self, who, damage, **args):
        self.game.do("hit", targets=[self.key(who)], amount=damage, **args)

    def keys(self, names):
        return [self.key(name) for name in names]

    def do_attack(self, damage, who=None, targets=(), **args):
        self.game.do("attack", targets=self.keys(targets or [who]), amount=damage, **args)

    def do_strike(self, who, targets, **args):
        self.game.do("strike", by=self.key(who), targets=self.keys(targets), **args)

    def do_use(self, who, feature, targets=(), **args):
        ids = {own.name: own.id for own in self.game[who].sheet.all_features}
        self.own("use", who, feature=ids[feature], targets=self.keys(targets), **args)

    def do_swing(self, who, weapon, targets, experience=None, **args):
        ids = {own.name: own.id for own in self.game[who].sheet.weapons}
        chosen = [experience] if experience else []
        self.own("swing", who, weapon=ids[weapon], targets=self.keys(targets), experiences=chosen, **args)

    def do_countdown(self, **args):
        self.game.do("countdown", **args)

    def prompt(self, who):
        return next((hit.seq for hit in getattr(self.game[who].sheet, "waiting", ())), 0)

    def do_react(self, who, **args):
        self.own("react", who, prompt=self.prompt(who), **args)

    def do_answer(self, who, **args):
        self.own("answer", who, prompt=self.prompt(who), **args)

    def feature(self, who, name):
        return next(own for own in self.game[who].sheet.all_features if own.name == name)

    def do_answer_with(self, who, feature, **args):
        self.own("answer_with", who, prompt=self.prompt(who), feature=self.feature(who, feature).id, **args)

    def do_rescue(self, who, ally, feature, **args):
        chosen = self.feature(who, feature).id
        self.own("rescue", who, ally=self.key(ally), prompt=self.prompt(ally), feature=chosen, **args)

    def do_give(self, who, feature, to, **args):
        self.own("give_feature", who, id=self.feature(who, feature).id, to=self.key(to), **args)

    def do_spend(self, who, feature, **args):
        self.own("spend_from", who, id=self.feature(who, feature).id, **args)

    def do_end_scene(self):
        self.game.do("end_scene", clear=False)

    def do_session(self, **args):
        self.game.do("start_session", **args)

    def fact_states(self, character):
        return [feature.badge for feature in character.sheet.states]

    def fact_stored(self, character):
        return {f.name: list(f.dice) or f.tokens for f in character.sheet.all_features if f.held}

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

    def fact_conditions(self, character):
        return sorted(character.sheet.conditions)

    def fact_offered(self, character):
        offers = self.game.table.get("offers")
        return [offer.name for offer in (offers.open if offers else ()) if offer.who == character.key]

    def fact_countdowns(self, _):
        return {countdown.name: countdown.left for countdown in self.game.table.of_kind("countdown")}

    def fact_fear(self, _):
        fear = self.game.table.get("fear")
        return fear.held if fear else 0

    def fact_result(self, _):
        receipt = self.game.receipt
        if "critical" in receipt:
            return "critical"
        return "success" if "success" in receipt or "is hit." in receipt or "a hit" in receipt else "failure"
