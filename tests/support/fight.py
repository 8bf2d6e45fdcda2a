"""A small fight with no server: two unarmored heroes of level 5 (thresholds 5/10), and an Ogre."""

from msgspec import convert

from combat.rules.thresholds.authoring.arms import armed
from combat.rules.thresholds.authoring.equipment import hero_type
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Move
from combat.rules.thresholds.data.traits import Experience, Traits
from combat.rules.thresholds.sheets import Body, Foe, Weapon
from combat.screens import visibility
from tests.support.game import Game

SLIDE = {
    "cost": {"fear": 1},
    "damage": {"dice": "2d8+3", "types": ["magic"]},
    "reaction": {"trait": "agility", "damage": "half", "failure": {"conditions": ["Restrained"]}},
}
MAUL = {"roll": "attack", "damage": {"standard": True}, "reaction": {"damage": "all", "failure": {"hp": "1"}}}


class Fight(Game):
    def __init__(self, rulebook="thresholds", fear=3):
        super().__init__(rulebook)
        hero = hero_type(self.turn)(
            level=5,
            traits=Traits(agility=2, knowledge=3),
            spellcast="knowledge",
            proficiency=2,
            experiences=(Experience(name="Poacher"),),
        )
        hero = armed(hero, Weapon(name="Bow", trait="agility", damage="d8+3"))
        self.ann, self.bo = self.add("Ann", hero), self.add("Bo", hero)
        self.ogre = self.foe("Ogre", experiences=(Experience(name="Ambusher", bonus=3),))
        self.do("fear", change=fear)

    def foe(self, name, hidden=False, **numbers):
        usual = {"hp": 8, "stress": 3, "difficulty": 13, "limits": (8, 15), "bonus": "2", "damage": "1d8+2"}
        return self.add(name, Foe(**usual | numbers), foe=True, hidden=hidden)

    def give(self, who, name, kind="action", **move):
        """A feature with this move. Its id is its name."""
        feature = Feature(name=name, id=name, kind=kind, move=convert(move, Move))
        self.run(
            lambda turn: turn.update(turn.seen(who, Body), features=(*self[who].sheet.features, feature))
        )
        return name

    def learn(self, text, name="Knack", who=None):
        """A feature read from this text, Ann's unless said otherwise. Gives its id."""
        self.do("add_feature", who=who or self.ann, feature={"name": name, "text": text})
        return self.sheet(who or self.ann).features[-1].id

    def sheet(self, who):
        return self[who].sheet

    def one(self, kind):
        return self.table.get(kind) or self.book.kinds[kind](key=kind)

    @property
    def fear(self):
        return self.one("fear").held

    @property
    def offered(self):
        return [offer.name for offer in self.one("offers").open]

    def react(self, who, **args):
        return self.do("react", self.player(who), who=who, prompt=self.sheet(who).waiting[0].seq, **args)

    @property
    def told(self):
        """The last receipt, as the TV has it."""
        said = visibility.lines(self.turn.lines, visibility.Viewer("display"), self.table)
        return " ".join(f"{line.name} {line.text}".strip() for line in said)
