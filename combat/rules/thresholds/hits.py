"""Dealing a hit, and landing it."""

from msgspec.structs import replace

from combat.rules.amounts import rolled
from combat.rules.commands import Commands
from combat.rules.fields import Label, Roll, Targets
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.choices import Choices, choices
from combat.rules.thresholds.damage import Blow, Outcome
from combat.rules.thresholds.features import SEVERITIES, Types
from combat.rules.thresholds.sheets import Body, Foe, Hero, Hit, HouseRules
from combat.rules.turn import Turn

commands = Commands()
MOST_WAITING = 100
_WHY_NOT = {
    "death_move": "is making a death move",
    "blaze": "is in a Blaze of Glory",
    "true_death": "is in True Death",
    "permanently_dead": "is permanently dead",
}


def unable(character: Character[Body]) -> Refusal:
    return Refusal(f"{character.name} {_WHY_NOT.get(character.status, f'is {character.status}')}.")


def require_conscious(character: Character[Body]) -> None:
    if character.status != "conscious":
        raise unable(character)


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
) -> None:
    attacker = turn.own(by, Body).key if by else ""
    blow = Hit(
        seq=turn.seq,
        damage=rolled(turn, amount),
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
        _land(turn, target, dealt, Blow(target.sheet, dealt, massive(turn)).outcome())
        return
    hero = turn.seen(target.key, Hero)
    if len(hero.sheet.waiting) >= MOST_WAITING:
        raise Refusal(f"{hero.name} already has {MOST_WAITING} hits waiting.")
    options = Choices(Blow(hero.sheet, dealt, massive(turn)))
    if not hero.sheet.waiting and not options.real:
        _land(turn, target, dealt, options.outcomes[0])
        return
    turn.update(hero, waiting=(*hero.sheet.waiting, dealt))
    plain, best = options.outcomes[0], options.outcomes[-1]
    choice = f"{plain.hp} HP, or {best.hp} with armor." if best.slots else f"{plain.hp} HP, or a feature."
    turn.say(hero, f"{options.blow.heading} {choice if options.real else 'It waits its turn.'}", by=dealt.by)


def _land(turn: Turn, target: Character[Body], dealt: Hit, outcome: Outcome[Body]) -> None:
    turn.write(target, outcome.sheet)
    told = None
    if isinstance(outcome.sheet, Foe):
        told = f"takes a {SEVERITIES[outcome.severity].title()} hit." if outcome.severity else "is unharmed."
        told = f"loses {outcome.hp}." if outcome.sheet.minion and outcome.hp else told
    taken = outcome.sheet.hp_marked - target.sheet.hp_marked
    turn.say(
        target, outcome.receipt, told=told, by=dealt.by, mood="hit", taken=taken, stopped=outcome.stopped
    )


def land_first(turn: Turn, hero: Character[Hero], outcome: Outcome[Hero]) -> None:
    first, *rest = hero.sheet.waiting
    after = replace(outcome, sheet=replace(outcome.sheet, waiting=tuple(rest)))
    _land(turn, hero, first, after)


def land_if_no_choice(turn: Turn, hero: Character[Hero]) -> bool:
    options = choices(hero.sheet, massive(turn))
    if not options.real:
        land_first(turn, hero, options.outcomes[0])
    return not options.real
