from combat.rules.chains.checks import MEANINGS
from combat.rules.chains.scale import Source
from combat.rules.chains.sheets import Body
from tests.rules.adapters import Base


class Adapter(Base):
    def sheet(self, spec):
        sources = tuple(
            Source(name=f"{effect} {number}", against=against, effect=effect)
            for side, effect in (("resist", "resistant"), ("vulnerable", "vulnerable"))
            for against, count in spec.get(side, {}).items()
            for number in range(count)
        )
        sheet = Body.of(spec["truths"].items(), sources=sources)
        for truth in sheet.truths:
            sheet = sheet.with_chain(truth.strained(spec.get("strain", {}).get(truth.name, 0)))
        return sheet

    def add(self, name, spec):
        self.game.add(name, self.sheet(spec), foe=spec.get("foe", False))

    def truth(self, who, name):
        return next(truth for truth in self.game[who].sheet.truths if truth.name == name)

    def do_hit(self, who, damage, **args):
        self.game.do("hit", targets=[self.key(who)], amount=damage, **args)

    def do_answer(self, who, truth):
        waiting = self.game[who].sheet.waiting
        prompt = waiting[0].seq if waiting else 0
        self.game.do("answer", who=self.key(who), prompt=prompt, truth=self.truth(who, truth).id)

    def do_recover(self, who, truth, **args):
        self.game.do("recover", who=self.key(who), chain=self.truth(who, truth).id, **args)

    def do_peril(self, who, name):
        self.game.do("peril", targets=[self.key(who)], name=name)

    def fact_strain(self, character, name):
        return self.truth(character.key, name).strain

    def fact_injuries(self, character):
        return [injury.links for injury in character.sheet.injuries]

    def fact_prompt(self, character):
        # The cases know only the choice of a truth, and not the roll that a peril asks for.
        return "truth" if character.sheet.prompt == "truth" else "none"

    def fact_result(self, _):
        return next(result for result, words in MEANINGS.items() if words in self.game.receipt)
