"""No byte sent to a player, the TV or the stream depends on a secret.

The same evening is played on a real server at two tables that differ only in their secrets. Whatever
the onlookers are sent must then be the same at both, which catches a number as surely as a name.
"""

import html
import json
import re
from contextlib import ExitStack
from itertools import count, product
from pathlib import Path

import pytest
from django.conf import settings

from tests.support.server import Device

SECRETS = [
    {"name": "Velvet Strangler", "notes": "Fears the tin whistle", "terms": "Drown the abbot by spring"}
    | {"hp": 83, "major": 61, "severe": 87, "difficulty": 23},
    {"name": "Ninth Mourner", "notes": "Owes the miller money", "terms": "Never again speak of herons"}
    | {"hp": 59, "major": 47, "severe": 73, "difficulty": 19},
]
WORDS = ("name", "notes", "terms")
TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
# What differs between any two tables: seats, tokens, and times with the chart that is drawn from them.
INCIDENTAL = re.compile(
    r'/s/\w{10}/|X-CSRFToken":"\w+|csrfmiddlewaretoken" value="\w+|data-(clock|day|until|from)="[\d.]+">[^<]*'
    r'|data-mark="\w+"| d="M[^"]+"|<svg x="[\d.]+%"|"(cast_|entered_)?at": [\d.]+'
)
SWAP = re.compile(r"(?=<\w+ hx-swap-oob)")


def panels(folder):
    """The names of all panels in folders of this name, the GM's own included."""
    found = (path for root in ("panels", "gm") for path in TEMPLATES.glob(f"*/{root}/{folder}/*.html"))
    return sorted({path.stem for path in found})


class Onlooker:
    def __init__(self, device, stack):
        self.device, self.wire, self.pages = device, stack.enter_context(device.connect()), []
        self.ids = (f"{device.home[3:-1]}-{number}" for number in count())

    def do(self, command, /, **args):
        return self.wire.do(command, next(self.ids), **args)

    def preview(self, command, /, **args):
        self.wire.send(id="p", preview=True, name=command, args=args)
        self.wire.until("preview")

    def fetch(self, *paths):
        for path in paths:
            response = self.device.get(self.device.home + path)
            assert response.status_code in (200, 403, 404), path
            self.pages.append(f"{path} {response.status_code} {response.text}")

    def take_away(self, key):
        """What a player's bot reads, and the file of their character."""
        panel = self.device.post(f"{self.device.home}tokens", {"name": "Bot"}).text
        token = re.search(r'data-copy value="([^"]+)"', panel)[1]
        for path in ("/api/table", "/api/log", f"{self.device.home}export/{key}.json"):
            response = self.device.get(path, headers={"Authorization": f"Bearer {token}"})
            assert response.status_code == 200, path
            self.pages.append(json.dumps(response.json(), ensure_ascii=False))
        return " ".join(self.pages[-3:])

    @property
    def received(self):
        self.wire.drain()
        # The swaps of one push come in no particular order.
        frames = [
            f"{header | {'ack': '', 'pong': ''}} {''.join(sorted(SWAP.split(body)))}"
            for header, body in self.wire.frames
        ]
        return [INCIDENTAL.sub("", text) for text in frames + self.pages]


class Night:
    def __init__(self, server, rulebook, secret, stack):
        self.secret, gm = secret, server.sample(rulebook)
        self.hidden = []
        self.hero, self.ally, *_ = gm.keys().values()
        devices = [gm.invite(self.hero), self._screen(gm, "display"), self._screen(gm, "stream")]
        self.gm = Onlooker(gm, stack)
        self.player, self.tv, self.stream = self.onlookers = [Onlooker(one, stack) for one in devices]

    @staticmethod
    def _screen(gm, role):
        link = re.findall(r'href="(/k/[^"]+)"', gm.post(f"{gm.home}displays/{role}").text)[-1]
        device = Device(gm.url)
        return device.sit(device.get(link))

    def do(self, command, /, **args):
        answer = self.gm.do(command, **args)
        assert "error" not in answer, answer
        if command == "add_foe" and args.get("hidden"):
            self.hidden.append(f"character-{answer['seq']}")
        return answer["seq"]

    def look(self):
        for onlooker in self.onlookers:
            onlooker.fetch("", "log", "recap")

    def pry(self, keys):
        """Every panel, about nothing and about each of these records."""
        self.player.fetch(*(f"panel/{name}" for name in panels(".")), "people", "displays")
        for key, folder in keys.items():
            self.player.fetch(*(f"panel/{name}/{key}" for name in panels(folder)))
            self.tv.fetch(f"panel/sheet/{key}")
        carried = self.player.take_away(self.hero)
        assert not any(f'"{key}"' in carried for key in self.hidden)
        self.look()


def fight(night):
    secret, do, player, hero = night.secret, night.do, night.player, night.hero
    numbers = {name: secret[name] for name in ("hp", "major", "severe", "difficulty", "notes")}
    seen = f"character-{do('add_foe', name='Gate Ogre', damage='9', **numbers)}"
    hidden = f"character-{do('add_foe', name=secret['name'], damage='9', hidden=True, **numbers)}"

    struck = do("strike", by=hidden, targets=[hero], dice="19")
    night.pry({seen: "foe", hidden: "foe", hero: "hero"})
    assert "error" not in player.do("answer", who=hero, prompt=struck, slots=0)
    do("strike", by=seen, targets=[hero, night.ally], dice="19")
    do("undo", seq=do("hit", targets=[seen, hidden], amount=5))
    for foe, amount in product((seen, hidden), (1, 50, 70, 80, 99)):
        player.preview("hit", targets=[foe], amount=amount)
        night.tv.preview("hit", targets=[foe], amount=amount)
    for foe in (seen, hidden):
        player.preview("roll", who=hero, against=foe, dice="12 9")
        player.do("undo", seq=player.do("hit", targets=[foe], amount=99, by=hero)["seq"])
        player.do("roll", who=hero, against=foe, damage="5", modifier=9, dice="12 9")
        player.do("clear", targets=[foe])
        player.do("rename", who=foe, name="Known")
        do("attack", targets=[foe], amount=4, dice="2")
        do("attack", targets=[foe], amount=4, dice="20")
        do("stress", targets=[foe], amount=9)
        do("clear", targets=[foe], amount=99)
        do("edit_foe", who=foe, hp=secret["hp"] + 1, difficulty=secret["difficulty"] + 1)
        do("undo", seq=do("undo", seq=do("set_notes", who=foe, notes=f"{secret['notes']}!")))
        do("duplicate", who=foe)
        saved = do("save_foe", who=foe)
        player.do("undo", seq=saved)
    night.pry({f"bestiary-{saved}": "bestiary"})

    encounter = do("save_encounter", name=secret["name"])
    # Ending in a death puts the hidden attacker in the recap and beside the memorial.
    fell = do("hit", targets=[night.ally], amount=99, direct=True, by=hidden)
    do("declare_death", who=night.ally)
    player.do("undo", seq=fell)
    do("defeat", who=hidden)
    do("clear_foes", standing=True)
    night.look()
    do("undo", seq=do("start_encounter", saved=f"encounter-{encounter}"))
    night.look()


def assert_kept(server, rulebook, play, words):
    heard = []
    for secret in SECRETS:
        with ExitStack() as stack:
            night = Night(server, rulebook, secret, stack)
            play(night)
            heard.append([onlooker.received for onlooker in night.onlookers])
            night.gm.fetch("", "log")
            told_gm = html.unescape(" ".join(night.gm.received))
        for word in words:
            assert secret[word] in told_gm
        for word, received in product(WORDS, heard[-1]):
            assert secret[word] not in " ".join(received)
    for one, other in zip(*heard, strict=True):
        for first, second in zip(one, other, strict=True):
            assert first == second
    return [" ".join(received) for received in heard[0]]


@pytest.mark.parametrize("rulebook", ["thresholds", "pressure"])
def test_nothing_sent_to_an_onlooker_depends_on_a_foes_secrets(server, rulebook):
    for received in assert_kept(server, rulebook, fight, ["name"]):
        assert "Gate Ogre" in received
        assert "takes a Severe hit" in received


def moves(night):
    secret, do, player, hero, ally = night.secret, night.do, night.player, night.hero, night.ally
    numbers = {name: secret[name] for name in ("hp", "major", "severe", "difficulty")}
    ogre = f"character-{do('add_foe', name='Gate Ogre', damage='9', bonus=secret['hp'], **numbers)}"
    unused = f"When the Ogre takes any damage, you can mark a Stress to deal {secret['major']} magic damage."
    move = {"trigger": "is_hit", "cost": {"stress": 1}, "damage": {"dice": str(secret["major"])}}
    do(
        "add_feature",
        who=ogre,
        feature={"name": secret["name"], "text": unused, "move": move, "corrected": True},
    )
    do("set_experience", who=ogre, name=secret["notes"], bonus=secret["difficulty"] - 10)
    do("set_place", name=secret["name"], difficulty=secret["difficulty"], notes=secret["terms"])
    do("countdown", name=secret["name"], start=secret["hp"], secret=True)

    do("strike", by=ogre, targets=[hero], experiences=[secret["notes"]], dice="10")
    night.pry({ogre: "foe", hero: "hero"})
    do("undo", seq=night.gm.do("spotlight", who=ogre)["seq"] - 1, through=10**6)
    for who in (ogre, "place"):
        asked = do(
            "use", who=who, targets=[hero, ally], roll="reaction", trait="agility", amount=secret["hp"]
        )
        night.pry({hero: "hero", ally: "hero", "place": "place"})
        for command, args in (
            ("react", {"dice": "11 10"}),
            ("react", {"outcome": "fail"}),
            ("answer", {"slots": 0}),
        ):
            player.preview(command, who=hero, prompt=asked, **args)
        do("undo", seq=player.do("react", who=hero, prompt=asked, dice="6 6")["seq"])
        do("undo", seq=asked, through=10**6)
    for faces in ("11 10 99", "11 10 1"):
        player.preview("roll", who=hero, against=ogre, damage="d8", dice=faces)
        player.preview("swing", who=hero, targets=[ogre], dice=faces)
    assert "error" in player.do("roll", who=hero, against=ogre, damage="d8", dice="11 10 99")
    do("undo", seq=player.do("swing", who=hero, targets=[ogre], dice="12 12 1")["seq"])
    player.do("hit", targets=[ogre], amount=1, by=hero)
    player.do("condition", who=ogre, name="Restrained")
    night.pry({ogre: "foe"})
    do("undo", seq=do("end_scene"))
    night.look()


@pytest.mark.parametrize("rulebook", ["thresholds", "pressure"])
def test_nor_on_a_foes_moves_its_place_or_what_a_reaction_roll_must_meet(server, rulebook):
    for received in assert_kept(server, rulebook, moves, ["name", "notes"]):
        assert "must make an Agility reaction roll" in received
        assert "is Restrained" in received


def chains_fight(night):
    secret, do, player, hero = night.secret, night.do, night.player, night.hero
    sheet = {
        "truths": {"1": secret["terms"]},
        "links": {"1": 7 + (secret["hp"] > 60)},
        "notes": secret["notes"],
    }
    seen = f"character-{do('add_foe', name='Gate Ogre', **sheet)}"
    hidden = f"character-{do('add_foe', name=secret['name'], hidden=True, **sheet)}"
    do("hit", targets=[hero], amount=2, by=hidden)
    for foe in (seen, hidden):
        player.preview("hit", targets=[foe], amount=7)
        player.do("undo", seq=player.do("hit", targets=[foe], amount=2, by=hero)["seq"])
        do("undo", seq=do("hit", targets=[foe], amount=20))
        do("declare_death", who=foe)
    night.pry({seen: "foe", hidden: "foe", hero: "hero"})


def hellsgate_fight(night):
    secret, do, player, hero = night.secret, night.do, night.player, night.hero
    sheet = {"hp": secret["hp"], "armor_rating": secret["difficulty"], "notes": secret["notes"]}
    seen = f"character-{do('add_foe', name='Gate Ogre', **sheet)}"
    hidden = f"character-{do('add_foe', name=secret['name'], hidden=True, **sheet)}"
    do("call", targets=[hero], text="2 piercing")
    for foe in (seen, hidden):
        player.preview("call", targets=[foe], text="21")
        player.do("undo", seq=player.do("call", targets=[foe], text="25")["seq"])
        do("call", targets=[foe], text="3")
        do("call", targets=[foe], text="Heal 99")
        do("undo", seq=do("call", targets=[foe], text="99 rending"))
    night.pry({seen: "foe", hidden: "foe", hero: "hero"})


@pytest.mark.parametrize(("rulebook", "play"), [("chains", chains_fight), ("hellsgate", hellsgate_fight)])
def test_nor_in_the_rulebooks_with_other_sheets(server, rulebook, play):
    for received in assert_kept(server, rulebook, play, ["name"]):
        assert "Gate Ogre" in received


def bargain(night):
    do, player, ally, terms = night.do, night.player, night.ally, night.secret["terms"]
    do("make_pact", bound=[night.hero], terms="Carry the lantern home", god="The Tide")
    made = do("make_pact", bound=[ally], terms=terms, god="The Ferryman")
    bond = f"bond-{made}"
    do("undo", seq=do("reword_bond", bond=bond, terms=f"{terms}, twice"))
    do("remind", bond=bond, who=ally, loss="hp")
    player.preview("release", bond=bond, who=night.hero)
    player.do("release", bond=bond, who=night.hero)
    player.do("undo", seq=made)
    night.pry({bond: "bond", ally: "hero"})
    do("complete_bond", bond=bond)
    night.pry({bond: "bond"})


def pull(night):
    """The player is the Cleric, who stays outside and so is no party to the terms."""
    do, keys = night.do, night.gm.device.keys()
    do("set_switches", switches={"open_sheets": True})
    gate = f"gate-{do('open_gate', who=keys['Aldous'], cleric=night.hero, target=night.ally)}"
    do("step_through", gate=gate)
    do("address", gate=gate, avatar="The Lantern")
    do("gate_outcome", gate=gate, outcome="terms", terms=night.secret["terms"])
    night.pry({gate: "gate", keys["Aldous"]: "hero"})
    do("answer_terms", gate=gate, accept=True)
    do("draw_card", gate=gate, card="red")
    night.look()


def test_onlookers_see_a_pull_and_its_card_but_not_its_terms(server):
    player, *screens = assert_kept(server, "hellsgate", pull, ["terms"])
    assert "<b>Aldous</b> is Bound to The Lantern." in player
    for received in screens:
        assert '<p class="card"><b>Aldous</b> draws a red card' in received


@pytest.mark.parametrize("rulebook", ["thresholds", "hellsgate"])
def test_only_its_parties_are_sent_the_terms_of_a_bond(server, rulebook):
    player, *screens = assert_kept(server, rulebook, bargain, ["terms"])
    assert "Carry the lantern home" in player
    assert "Carry the lantern home" not in " ".join(screens)
