from combat.rules.hellsgate.sheets import Fighter
from tests.rules.adapters.spirit import WithRealm


class Adapter(WithRealm):
    def add(self, name, spec):
        foe = spec.pop("foe", False)
        self.game.add(name, Fighter(**{"hp_now": spec["hp"]} | spec), foe=foe)

    def do_call(self, who, text, times=1):
        for _ in range(times):
            self.game.do("call", targets=[self.key(who)], text=text)

    def do_true_death(self, who):
        self.game.do("true_death", who=self.key(who))

    def do_debrief(self):
        self.game.do("debrief")

    def fact_effects(self, character):
        return sorted(effect.lower() for effect in character.sheet.effects)

    def fact_result(self, character):
        return "reduced" if character.sheet.reduced else "taken"
