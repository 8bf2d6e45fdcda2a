"""Dealing a hit, and landing it."""

from msgspec.structs import replace

from combat.rules.amounts import rolled, say_of_dice
from combat.rules.commands import Commands
from combat.rules.fields import Label, Roll, Targets
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.effects import DODGES
from combat.rules.thresholds.data.move import Ending
from combat.rules.thresholds.data.terms import SEVERITIES, Types
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.choices import Choices, choices, rescues_from
from combat.rules.thresholds.harm.damage import Blow, Outcome
from combat.rules.thresholds.harm.softening import Wound
from combat.rules.thresholds.playing import endings, marking, states, successes
from combat.rules.thresholds.playing.triggers import fire, met_by_hit
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit, HouseRules
from combat.rules.thresholds.sheets.hero import MOST_WAITING
from combat.rules.thresholds.sheets.working import Working
from combat.rules.turn import Turn

commands = Commands()
_WHY_NOT = {
    "death_move": "is making a death move",
    "blaze": "is in a Blaze of Glory",
    "out": "is out of the scene",
    "true_death": "is in True Death",
    "permanently_dead": "is permanently dead",
}


def unable(character: Character[Body]) -> Refusal:
    return Refusal(f"{character.name} {_WHY_NOT.get(character.status, f'is {character.status}')}.")


def require_conscious(character: Character[Body]) -> None:
    if character.status != "conscious":
        raise unable(character)


def require_able(character: Character[Body]) -> None:
    if not character.acts:
        raise unable(character)


def halved(damage: int) -> int:
    return -(-damage // 2)


def massive(turn: Turn) -> bool:
    return turn.one(HouseRules).massive_damage


@commands.anyone
def hit(
    turn: Turn,
    targets: Targets,
    amount: Roll,
    types: Types = ("physical",),
    direct: bool = False,
    forced_slot: bool = False,
    by: Label = "",
    half: bool = False,
) -> None:
    """Deal damage with no attack roll. With `half` it is halved first, rounding up."""
    attacker, damage = turn.attacker(by, Body), rolled(turn, amount)
    if half:
        say_of_dice(turn, f"Half of {damage} is {halved(damage)}.")
    blow = Hit(
        seq=turn.seq,
        damage=halved(damage) if half else damage,
        types=tuple(dict.fromkeys(types)),
        direct=direct,
        forced_slot=forced_slot,
        by=attacker,
    )
    for key in dict.fromkeys(targets):
        deal(turn, turn.target(key, Body), blow)


def deal(turn: Turn, target: Character[Body], dealt: Hit) -> None:
    require_conscious(target)
    if isinstance(target.sheet, Foe):
        dealt = _less_its_dice(turn, target.sheet, dealt)
        _land(turn, target, dealt, Blow(target.sheet, dealt, massive(turn)).outcome())
        return
    hero = turn.seen(target.key, Hero)
    if hero.sheet.companion_of and not hero.sheet.waiting:
        _land(turn, target, dealt, _as_stress(hero.sheet, dealt))
        return
    options = Choices(Blow(hero.sheet, dealt, massive(turn)))
    waits = _waits(turn, hero.key, options)
    if not hero.sheet.waiting and not waits:
        _land(turn, target, dealt, options.outcomes[0])
        return
    queue(turn, hero, dealt)
    plain, best = options.outcomes[0], options.outcomes[-1]
    choice = f"{plain.hp} HP, or {best.hp} with armor." if best.slots else f"{plain.hp} HP, or a feature."
    turn.say(hero, f"takes {options.blow.heading} {choice if waits else 'It waits its turn.'}", by=dealt.by)


def _less_its_dice(turn: Turn, foe: Foe, dealt: Hit) -> Hit:
    """A foe is never asked, so a die that it takes off the damage is simply rolled."""
    if not turn.actor.gm:
        turn.cup.keep_for()
    for _, mechanism in foe.working:
        if mechanism.effect == "subtract_die" and mechanism.covers(dealt.types):
            less = mechanism.thrown(turn.cup.roll)
            dealt = replace(dealt, less=dealt.less + less)
    return dealt


def _waits(turn: Turn, key: str, options: Choices) -> bool:
    """For its owner's choice, or so that an ally has the chance to meet it."""
    if options.real or not options.outcomes[0].hp:
        return options.real
    allies = (ally for ally in turn.party(Hero) if ally.key != key)
    return turn.options.open_sheets and any(rescues_from(ally.sheet, options.blow) for ally in allies)


def may_dodge(turn: Turn, target: Character[Body]) -> bool:
    """Whether a feature, their own or an ally's, could still turn an attack on them into a miss."""
    if target.foe:
        return False
    return any(used.mechanism.effect in DODGES for used in (*target.sheet.optional, *_aid(turn, target)))


def may_be_shielded(turn: Turn, target: Character[Body]) -> bool:
    """Whether an ally could take an attack in their place."""
    return not target.foe and any(used.mechanism.effect == "take_hit" for used in _aid(turn, target))


def _aid(turn: Turn, target: Character[Body]) -> list[Working]:
    return [used for ally in turn.party(Hero) if ally.key != target.key for used in ally.sheet.rescuing]


def queue(turn: Turn, hero: Character[Hero], dealt: Hit) -> None:
    if len(hero.sheet.waiting) >= MOST_WAITING:
        raise Refusal(f"{hero.name} already has {MOST_WAITING} hits waiting.")
    turn.update(hero, waiting=(*hero.sheet.waiting, dealt))


def _as_stress(companion: Hero, dealt: Hit) -> Outcome[Hero]:
    blow = Blow(companion, dealt, massive=False)
    marked = min(blow.number, 1)
    return Outcome(0, companion.stressed(marked), 0, 0, f"{blow.sums}.")


def _land(turn: Turn, target: Character[Body], dealt: Hit, outcome: Outcome[Body]) -> None:
    turn.write(target, outcome.sheet)
    told = None
    if isinstance(outcome.sheet, Foe):
        told = f"takes a {SEVERITIES[outcome.severity].title()} hit." if outcome.severity else "is unharmed."
        told = f"loses {outcome.hp}." if outcome.sheet.minion and outcome.hp else told
    taken = target.sheet.health[0] - outcome.sheet.health[0]
    words = f"{_headline(target.sheet, outcome.sheet)} {outcome.receipt}"
    turn.say(target, words, told=told, by=dealt.by, mood="hit", taken=taken, stopped=outcome.stopped)
    if not dealt.misses(target.sheet.defence):
        if dealt.impact:
            impacts.apply(turn, target.key, dealt.impact)
        if dealt.success:
            successes.confirm(turn, dealt.success, target.key)
    if outcome.severity or taken:
        wound = _wound(turn, target.sheet, dealt, taken) if target.foe else None
        fire(turn, target.key, met_by_hit(outcome.severity), [dealt.by] if dealt.by else [], wound=wound)
    if outcome.harms and (target.foe or target.sheet.lasting):
        endings.follow_harm(turn, target, dealt.seq, outcome.severity)
    if taken and dealt.by:
        fire(turn, dealt.by, ["wounds"], [target.key])
        states.drew_blood(turn, dealt.by)
        marking.drew_blood(turn, dealt.by, target)
    if target.sheet.states:
        _end_states(turn, target, dealt, outcome)


def _wound(turn: Turn, before: Body, dealt: Hit, taken: int) -> Wound:
    return Wound(hit=dealt, before=before.hp_marked, took=taken, massive=massive(turn))


def _end_states(turn: Turn, target: Character[Body], dealt: Hit, outcome: Outcome[Body]) -> None:
    met: dict[Ending, bool] = {
        "damage": outcome.harms,
        "attacked": outcome.harms and bool(dealt.by or dealt.roll),
        "major": outcome.severity > 1,
        "severe": outcome.severity > 2,
    }
    states.end_on(turn, target.key, [ending for ending in met if met[ending]])
    # A ward that keeps the last HP unasked does so once.
    if (ward := outcome.saved_by) and ward.active and ward.id not in dealt.using:
        states.end(turn, turn.find(target.key, Character, "character"), ward)


def _headline(before: Body, after: Body) -> str:
    if before.headcount > after.headcount:
        return f"loses {before.headcount - after.headcount}."
    return f"marks {marks}." if (marks := impacts.marks_between(before, after)) else "is unharmed."


def land_first(turn: Turn, hero: Character[Hero], outcome: Outcome[Hero], *, back: bool = True) -> None:
    first, *rest = hero.sheet.waiting
    after = replace(outcome, sheet=replace(outcome.sheet, waiting=tuple(rest)))
    _land(turn, hero, first, after)
    attacker = turn.get(first.by) if back and first.returned else None
    if isinstance(attacker, Character) and attacker.foe and attacker.standing:
        turn.secret = True
        turn.say(hero, f"sends {first.returned} damage back.")
        deal(turn, attacker, Hit(seq=turn.seq, damage=first.returned, types=("magic",), by=hero.key))


def land_if_no_choice(turn: Turn, hero: Character[Hero]) -> bool:
    if hero.sheet.companion_of:
        land_first(turn, hero, _as_stress(hero.sheet, hero.sheet.waiting[0]))
        return True
    options = choices(hero.sheet, massive(turn))
    if not (waits := _waits(turn, hero.key, options)):
        land_first(turn, hero, options.outcomes[0])
    return not waits
