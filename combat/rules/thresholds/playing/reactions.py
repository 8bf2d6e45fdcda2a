"""Reaction rolls: asked of each target, and answered by a hero in order with their hits."""

from typing import Literal

from msgspec.structs import replace

from combat.rules.commands import Commands
from combat.rules.fields import Key, Modifier
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.move import Impact
from combat.rules.thresholds.data.terms import Trait
from combat.rules.thresholds.data.traits import Chosen
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.hits import deal, halved, queue
from combat.rules.thresholds.playing import add_ons, bracing, duality
from combat.rules.thresholds.playing.attempts import natural
from combat.rules.thresholds.playing.movers import Mover
from combat.rules.thresholds.sheets import MOST, Body, Foe, Hero, Hit
from combat.rules.thresholds.sheets.hit import Ask
from combat.rules.turn import Turn

commands = Commands()
Result = Literal["pass", "fail", "critical"]
_WORDS: dict[Result, str] = {"pass": "a success", "fail": "a failure", "critical": "a critical success"}


def _consequence(hit: Hit, ask: Ask, result: Result) -> tuple[Hit, Impact]:
    hit = replace(hit, ask=None, roll=0)
    if result == "fail":
        return hit, ask.failure
    # Damage that an attack has already dealt is no part of what the roll is against.
    spared = 0 if result == "critical" or not ask.half else halved(hit.damage)
    damage = hit.damage if ask.damage == "all" else spared
    return replace(hit, damage=damage), ask.success if result == "pass" else Impact()


def ask_of(turn: Turn, target: Character[Body], hit: Hit, ask: Ask, edge: duality.Edge = "") -> None:
    """A hero is prompted. A foe rolls a d20, at once, with `edge` and whatever the GM has readied."""
    if isinstance(target.sheet, Hero):
        if ask.or_trait:
            ask = replace(ask, trait=max(ask.trait, ask.or_trait, key=target.sheet.trait), or_trait="")
        queue(turn, turn.seen(target.key, Hero), replace(hit, ask=ask))
        roll = f"{'an' if ask.trait[:1] in ('a', 'i') else 'a'} {ask.trait.title()}".rstrip()
        against = "" if ask.secret else f" Difficulty {ask.difficulty}."
        turn.say(target, f"must make {roll} reaction roll.{against}", by=hit.by)
        return
    sheet = turn.seen(target.key, Foe).sheet
    net = duality.net_edge(edge) + duality.net_edge(sheet.braced.edge)
    die, shown = natural([turn.cup.roll(20) for _ in range(1 + bool(net))], net)
    bonus = sheet.bonus_of(sheet.braced.reaction)
    result: Result = "pass" if die == 20 or die + bonus >= ask.difficulty else "fail"
    sums = f"{shown}{duality.written([(bonus, sheet.braced.reaction)])} = {die + bonus}" if bonus else shown
    verdict = f"reacts: {_WORDS[result]}."
    turn.say(target, f"{verdict} d20: {sums} against {ask.difficulty}.", told=verdict)
    bracing.relax(turn, target.key, reaction="", edge="")
    hit, impact = _consequence(hit, ask, result)
    if hit.damage:
        deal(turn, turn.seen(target.key, Body), hit)
    impacts.apply(turn, target.key, impact)


def _resolve(turn: Turn, who: str, ask: Ask, result: Result) -> str:
    """Put what is left of the hit in the roll's place. Gives the damage in words."""
    hero = turn.seen(who, Hero)
    asked, *later = hero.sheet.waiting
    hit, _ = _consequence(asked, ask, result)
    turn.update(hero, waiting=(hit, *later) if hit.damage else tuple(later))
    if not asked.damage:
        return ""
    half = f"Half of {asked.damage}: " if 0 < hit.damage < asked.damage else ""
    return f" {half}{hit.damage or 'No'} damage."


@commands.anyone
def react(
    turn: Turn,
    who: Key,
    prompt: int,
    outcome: Result | Literal[""] = "",
    trait: Trait | Literal[""] = "",
    experiences: Chosen = (),
    edge: duality.Edge = "",
    modifier: Modifier = 0,
    adding: add_ons.Adding = (),
) -> None:
    """Make the reaction roll that waits, or give its `outcome`. `trait` is instead of the one asked for.

    `adding` names held dice that add to the roll.
    """
    hero = turn.own(who, Hero)
    asked = next(iter(hero.sheet.waiting), None)
    if not asked or not asked.ask or asked.seq != prompt:
        raise Refusal(f"That roll of {hero.name}'s is no longer waiting: it was made or undone.")
    ask, turn.cause, turn.secret = asked.ask, prompt, True
    terms = duality.pay_experiences(turn, hero, experiences)
    terms += add_ons.before_the_roll(Mover(turn, who), add_ons.chosen(add_ons.held_dice(hero.sheet), adding))
    against = " for the group" if ask.aids else f" against {ask.name}" if ask.name else ""
    if outcome:
        turn.say(hero, f"reacts{against}: {_WORDS[outcome]}.{_resolve(turn, who, ask, outcome)}")
    else:
        trait, net = trait or ask.trait, duality.net_edge(edge)
        terms = [(hero.sheet.trait(trait), trait.title()), *terms, (modifier, "")]
        roll = duality.throw(turn, hero.sheet, terms, [net])
        outcome = "critical" if roll.critical else "pass" if roll.meets(ask.difficulty, net) else "fail"
        words = f"rolls {roll.total(net)}{against}: {_WORDS[outcome]}. {roll.sums(net)}."
        turn.say(hero, words + _resolve(turn, who, ask, outcome), mood="roll", dice=(roll.hope, roll.fear))
    turn.cup.keep_for()
    impacts.apply(turn, who, _consequence(asked, ask, outcome)[1])
    if isinstance(leader := turn.get(ask.aids), Character) and (leading := leader.sheet.leading):
        bonus = max(-MOST, min(MOST, leading.bonus + (-1 if outcome == "fail" else 1)))
        leader = turn.update(leader, leading=replace(leading, bonus=bonus))
        turn.say(leader, f"now has {bonus:+} from the group.".replace("-", "−"))


@commands.gm
def react_all(turn: Turn) -> None:
    """Roll for every hero whose prompt is a reaction roll."""
    prompts = {c.key: c.sheet.waiting[0].seq for c in turn.party(Hero) if c.sheet.prompt == "reaction"}
    if not prompts:
        raise Refusal("No reaction roll is waiting.")
    for who, prompt in prompts.items():
        react(turn, who, prompt)
    turn.cause = min(prompts.values())
