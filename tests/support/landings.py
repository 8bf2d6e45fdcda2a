"""For every command of a rulebook, one moment at which it lands."""

import re
from collections import deque
from contextlib import suppress
from copy import copy
from functools import cache, partial
from random import Random

from combat.history import log
from combat.history.entries import written
from combat.rules.library import save
from combat.rules.records import Sheet
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.table import kind_of
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.move import Impact, Move
from combat.rules.thresholds.scene.places import SavedPlace
from combat.screens import visibility
from combat.screens.panels import available
from combat.screens.pieces import Screens
from combat.screens.templating import folders, template
from tests.support.game import Game
from tests.support.monkey import MARKUP, Monkey, scene_of

MOST_STATES = 150


def to_a_card(game, do, first, second):
    do("set_soul", who=first, marks=3)
    game.run(lambda turn: turn.write(turn.seen(first, Sheet), turn.seen(first, Sheet).sheet.banished()))
    do("open_gate", cleric=second, target=second)
    do("dissolve_gate", gate=f"gate-{game.seq}")
    do("open_gate", who=first, cleric=second, target=second)
    gate = f"gate-{game.seq}"
    do("step_through", gate=gate)
    do("set_company", gate=gate, others=[game.turn.party(Sheet)[2].key])
    do("address", gate=gate, avatar="Garguth")
    do("gate_outcome", gate=gate, outcome="terms", terms=MARKUP)
    do("answer_terms", gate=gate, accept=True)
    do("draw_card", gate=gate, card="red")
    bond = f"bond-{game.seq}"
    do("reword_bond", bond=bond, terms=f"{MARKUP} again")
    do("remind", bond=bond, who=first, loss="skill", skill=MARKUP)
    do("release", bond=bond, who=first)
    do("release_as_holder", bond=bond, only=second)


def other_ways(game, do, first, second):
    do("add_feature", who=first, feature={"name": MARKUP, "text": MARKUP, "uses": 1})
    do("use_feature", who=first, id=game[first].sheet.features[-1].id)
    do("hit", targets=[first], amount=20)
    prompt = game.seq
    do("soften", who=first, prompt=prompt, amount=1)
    do("hand_over", who=first, prompt=prompt, to=second)
    do("take_over", who=second, ally=first, prompt=prompt)
    do("answer_with", who=second, prompt=game.seq, feature=game[second].sheet.features[0].id)
    do("mark", targets=[second], track="hp", amount=12)
    prompt = game.seq
    do("death_move", who=second, prompt=prompt, move="risk", dice="5 1")
    do("split", who=second, prompt=prompt, hp=4)
    do("mark", targets=[first], track="hp", amount=12)
    prompt = game.seq
    do("death_move", who=first, prompt=prompt, move="avoid")
    do("clear", targets=[first])
    do("scar_roll", who=first, prompt=prompt, dice="1")
    do("set_by_hand", who=first, status="blaze")
    do("cross", who=first)


def a_defence(game, do, first, second):
    do("add_feature", who=first, pattern="Prayer Dice")
    dice = game[first].sheet.features[-1].id
    do("change_count", who=first, id=dice, change=3)
    do("spend_from", who=first, id=dice)
    do("give_feature", who=first, id=dice, to=second)
    do("renew_feature", who=first, id=dice)
    do("add_feature", who=first, feature={"name": MARKUP, "text": "Mark a Stress to gain +1 to Evasion."})
    state = game[first].sheet.features[-1].id
    do("use_feature", who=first, id=state)
    do("end_state", who=first, id=state)
    do("correct_move", who=first, id=state, cost={"hope": 1}, summons={"name": MARKUP})
    do("correct_mechanism", who=first, id=state, mechanism={"effect": "ward", "conditions": MARKUP[:30]})
    do("read_again", who=first, id=state)
    do("reword_feature", who=first, id=state, text=MARKUP)
    do("add_feature", who=first, pattern="I Am Your Shield")
    do("hit", targets=[second], amount=9)
    do("rescue", who=first, ally=second, prompt=game.seq, feature=game[first].sheet.features[-1].id)


def a_miss(game, do, first, second):
    do("add_feature", who=first, feature={"name": MARKUP, "move": {"retry": {}}})
    do("roll", who=first, difficulty=30, dice="1 2")
    do("second_chance", who=first, prompt=game.seq, feature=game[first].sheet.features[-1].id, way="both")


def a_tag_team(game, do, first, second):
    game.run(lambda turn: turn.update(game[first], hope=3))
    do("tag_team", who=first, ally=second)
    do("call_off_team", who=second, prompt=game.seq)
    do("tag_team", who=first, ally=second)
    began = game.seq
    for who, kind in ((first, "physical"), (second, "magic")):
        do("roll", who=who, against=game["Bog Troll"].key, damage="2", types=[kind], dice="12 11")
    do("choose_roll", who=first, prompt=began, of=second, deals="magic")


def a_group(game, do, first, second):
    do("group_action", who=first, helpers=[second], difficulty=12)
    do("react", who=second, prompt=game.seq, outcome="pass")
    do("roll", who=first, dice="7 4")


def a_fight(game, do, first, second):
    do("add_weapon", who=first, weapon={"name": MARKUP, "damage": "d8+1"})
    weapon = game[first].sheet.weapons[-1].id
    do("edit_weapon", who=first, id=weapon, weapon={"trait": "agility"})
    do("set_experience", who=first, name=MARKUP)
    do("help_ally", who=second, ally=first)
    foe = game["Bog Troll"].key
    move = Move(trigger="is_hit", target=Impact(stress="1"))
    game.run(lambda turn: turn.update(game[foe], features=(Feature(name=MARKUP, move=move, id="1"),)))
    do("swing", who=first, weapon=weapon, targets=[foe], experiences=[MARKUP], dice="12 11 1")
    do("pass_offer", who=foe, feature="1")
    do("set_experience", who=foe, name=MARKUP)
    do("brace", who=foe, reaction=MARKUP, edge="advantage")
    do("use", who=foe, roll="none", amount=0, allies=2)
    do("end_rally")
    do("drop_weapon", who=first, id=weapon)
    do("drop_experience", who=first, name=MARKUP)
    do("use", who=foe, targets=[first, second], roll="reaction", trait="agility", half=True)
    do("react", who=first, prompt=game.seq)
    do("react_all")
    game.run(lambda turn: save(turn, SavedPlace, MARKUP, features=game[foe].sheet.features))
    do("enter_place", saved=f"saved_place-{game.seq}")
    do("leave_place")
    do("add_companion", who=first, name=MARKUP)


def a_peril(game, do, first, second):
    do("peril", targets=[first, second], name="hunger")
    prompt = game.seq
    do("face", who=first, prompt=prompt, pool=1)
    do("escape", who=second, prompt=prompt)


def a_source(game, do, first, second):
    holder = next(character for character in game.table.characters if character.sheet.sources)
    do(
        "remove_source",
        who=holder.key,
        name=holder.sheet.sources[0].name,
        against=holder.sheet.sources[0].against,
    )


def a_late_call(game, do, first, second):
    do("debrief")
    game.do("call", game.player(first), age=60, targets=[first], text="99 basic")
    do("late_calls", who=first, accept=True)
    do("call", targets=[second], text="99 basic")
    do("true_death", who=second)


def a_saved_foe(game, do, first, second):
    do(
        "save_foe",
        who=next(character.key for character in game.table.characters if character.foe),
        replace=True,
    )
    saved = next(iter(game.table.of_kind("bestiary"))).key
    do("add_saved_foe", saved=saved)
    do("prepare_encounter", name=MARKUP, counts={saved: 2})
    do("start_encounter", saved=[*game.table.of_kind("encounter")][-1].key)
    do("new_entry", kind="bestiary", name=MARKUP)
    do("discard", saved=saved)


def picking(game, do, first, second):
    for kind in ("weapon", "card"):
        do("new_entry", kind=kind, name=MARKUP)
    weapon, card = ([*game.table.of_kind(kind)][-1].key for kind in ("weapon", "card"))
    do("add_feature", who=card, feature={"name": MARKUP, "text": MARKUP})
    do("file_entry", saved=card, role=MARKUP)
    do("take_weapon", who=first, saved=weapon)
    do("take_card", who=first, saved=card)


def a_long_wait(game, do, first, second):
    do("countdown", name=MARKUP, start=3, kind="long_term")
    countdown = f"countdown-{game.seq}"
    do("rest", kind="long")
    do("rest_countdown", countdown=countdown)
    do("rest_move", who=first, move="prepare")
    do("finish_rest")


def counting_down(game, do, first, second):
    do("countdown", name=MARKUP, start=1)
    countdown = f"countdown-{game.seq}"
    for command in ("move_countdown", "reset_countdown", "hide_countdown", "end_countdown"):
        do(command, countdown=countdown)


# Paths too long for chance to find, each under the last command that it is for.
SCRIPTS = {
    "end_countdown": counting_down,
    "rest_countdown": a_long_wait,
    "draw_card": to_a_card,
    "discard": a_saved_foe,
    "take_card": picking,
    "split": other_ways,
    "react": a_fight,
    "rescue": a_defence,
    "second_chance": a_miss,
    "choose_roll": a_tag_team,
    "group_action": a_group,
    "face": a_peril,
    "remove_source": a_source,
    "late_calls": a_late_call,
}


@cache
def landings(rulebook):
    """By command: the scenes before and after, the turn, and the arguments.

    Each command not yet seen is tried from each state that showed something new.
    """
    book, monkey, landed = RULEBOOKS[rulebook], Monkey(Random(1)), {}
    start = Game(rulebook, sample=True, **{s.name: True for s in book.switches if s.default is False})

    def land(game, command, /, **args):
        before = scene_of(game)
        game.do(command, **args)
        landed.setdefault(command, (before, scene_of(game), game.turn, args))

    for script in (script for name, script in SCRIPTS.items() if name in book.commands):
        game = copy(start)
        script(game, partial(land, game), *list(scene_of(game).seating.owner)[:2])

    seen, states = set(), deque()
    for _ in range(MOST_STATES):
        if not (missing := sorted(book.commands.keys() - landed.keys())):
            break
        state = states.popleft() if states else start
        monkey.look(scene_of(state))
        for name in missing * 12 + sorted(monkey.buttons) * (20 if state is start else 4):
            game = copy(state)
            with suppress(Refusal):
                land(game, name, **monkey.command(name)[1])
                if news := _traits(game, name) - seen:
                    seen |= news
                    states.append(game)
    return landed


def _traits(game, command):
    heroes = [character for character in game.turn.changed_characters(Sheet) if not character.foe]
    states = {(character.status, character.sheet.prompt) for character in heroes}
    return states | {(command, kind_of(key)) for key in game.turn.changes}


def panels(book, folder):
    """The names of a rulebook's templates in "gm" or "panels"."""
    own = tuple(f"{name}/{folder}/" for name in folders(book))
    found = template(book, "page").environment.list_templates(filter_func=lambda name: name.startswith(own))
    return sorted({name.split("/", 1)[1].removesuffix(".html") for name in found})


def drawings(rulebook):
    """Every screen and panel after every command: the viewer's role, the template's name, and the HTML."""
    book = RULEBOOKS[rulebook]
    for _, scene, turn, _ in landings(rulebook).values():
        screens = Screens(scene)
        page = log.Page([written("", turn, command="", name="", seat="one").entry], frozenset(), 0)
        for viewer in map(scene.viewer, scene.seating.roles):
            yield viewer.role, "screen", screens.screen(viewer, page)
            if viewer.role not in ("gm", "player"):
                continue
            seen = (visibility.record(scene.table.get(key), viewer, scene.table) for key in turn.changes)
            subjects = {
                name: about
                for about in (None, *filter(None, seen))
                for name in available(book, gm=viewer.gm, about=about).values()
            }
            for name, about in subjects.items():
                yield viewer.role, name, screens.whole(viewer, name, key=about.key if about else "", c=about)


def unlike_drawings(rulebook, traits):
    """A few of the GM's and a player's drawings, which show every `traits(role, name, html)` between them.

    A book that looks like another adds only what that one never shows, and each panel once.
    """
    borrowed = RULEBOOKS[rulebook].looks_like

    def shown(key):
        found = {}
        for role, name, html in dict.fromkeys(drawings(key)):
            if role in ("gm", "player"):
                parts = re.findall(r'\b(?:class|name)="([a-z_ -]+)"', html) if borrowed else ()
                found.setdefault(frozenset([*traits(role, name, html), *parts]), (role, name, html))
        return found

    known = {trait for key in borrowed for found in shown(key) for trait in found}
    left = {(found - known) | {drawing[1]}: drawing for found, drawing in shown(rulebook).items()}
    unseen = set().union(*left)
    while unseen:
        most = max(left, key=lambda found: len(found & unseen))
        unseen -= most
        yield left[most]
