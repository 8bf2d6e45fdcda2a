"""The Spirit Realm's steps and facts, for the adapter of any rulebook."""

from msgspec.structs import replace

from combat.rules.spirit.records import Bond, Gate, Realm
from combat.rules.spirit.soul import Soul
from tests.rules.adapters import Base


class WithRealm(Base):
    def __init__(self, case):
        specs = {name: dict(spec) for name, spec in case["characters"].items()}
        souls = {
            name: Soul(**{field: spec.pop(field) for field in Soul.__struct_fields__ if field in spec})
            for name, spec in specs.items()
        }
        super().__init__(case | {"characters": specs})
        for name, soul in souls.items():
            if soul != Soul():
                self.game.run(lambda turn, one=replace(self.game[name], soul=soul): turn.put(one))  # noqa: B008

    def at_once(self, *commands):
        """One step of a case is several taps, and if any is refused none of them counts."""

        def step(turn):
            for name, args in commands:
                self.game.book.command(name, args)(turn)

        self.game.wait(0)
        self.game.run(step)

    def gate(self, who):
        return next((g.key for g in self.game.table.all(Gate) if g.deceased == self.key(who)), "gate-0")

    def bond(self, who):
        held = [bond for bond in self.game.table.all(Bond) if self.key(who) in bond.bound]
        return min(held, key=lambda bond: bond.origin != "pull").key if held else "bond-0"

    def do_advance_days(self, days):
        self.game.do("advance_days", days=days)

    def do_gate(self, cleric, targets, avatar, who=None):
        gate, keys = {"gate": f"gate-{self.game.seq + 1}"}, [self.key(name) for name in targets]
        people = {"cleric": self.key(cleric), "target": "".join(keys[:1]), "others": keys[1:]}
        self.at_once(
            ("open_gate", people | {"who": self.key(who) if who else ""}),
            ("step_through", gate),
            ("address", gate | {"avatar": avatar}),
        )

    def do_gate_outcome(self, who, outcome, card=None, slain=()):
        gate = {"gate": self.gate(who)}
        ending = gate | {"slain": [self.key(name) for name in slain], "outcome": outcome}
        if outcome in ("fight_won", "failed"):
            return self.at_once(("gate_outcome", ending))
        draws = outcome == "accepted" and self.game[who].soul.black_cards
        return self.at_once(
            ("gate_outcome", ending | {"outcome": "terms", "terms": "A service"}),
            ("answer_terms", gate | {"accept": outcome == "accepted"}),
            *[("draw_card", gate | {"card": card or ""})] * bool(draws),
        )

    def do_complete_bond(self, who):
        self.game.do("complete_bond", bond=self.bond(who))

    def do_release(self, who, only=False):
        bond, key = {"bond": self.bond(who)}, self.key(who)
        self.at_once(("release", bond | {"who": key}), ("release_as_holder", bond | {"only": key * only}))

    def do_pact(self, who, holder):
        known = any(character.name == holder for character in self.game.table.characters)
        held = {"holder": self.key(holder)} if known else {"god": holder}
        self.game.do("make_pact", bound=[self.key(who)], terms="A promise", **held)

    def fact_marks(self, character):
        return character.soul.marks

    def fact_deaths(self, character):
        return character.soul.deaths

    def fact_bound(self, character):
        return any(b.origin == "pull" and character.key in b.bound for b in self.game.table.all(Bond))

    def fact_days_left(self, character):
        return self.game.turn.one(Realm).days_left(character.soul)

    def fact_black_cards(self, character):
        return character.soul.black_cards if character.status == "true_death" else 0
