"""A move in a few short phrases, for a list of features."""

from collections.abc import Iterator

from combat.rules.receipts import counted, listed
from combat.rules.thresholds.data.move import Damage, Impact, Move, Pool, Reaction, State
from combat.rules.thresholds.data.tactics import EVERY_ALLY, MEASURES, Tactics
from combat.rules.thresholds.data.terms import UNTIL

_ENDINGS = {
    "last_hp": "the last HP",
    "severe": "Severe damage",
    "major": "Major damage",
    "damage": "any damage",
    "attack": "attacking",
    "attacked": "an attack hits",
}
_FURTHER = {
    "": "",
    "also": "a further target",
    "same": "further targets on a hit",
    "half": "half to further targets on a hit",
    "caught": "those nearby too",
}
_RETRIES = {
    "both": "a roll made again",
    "hope": "the Hope Die rolled again",
    "either": "one die rolled again",
}
_TICKS = {
    "": "",
    "marks_hp": "ticks for each HP marked",
    "attacked": "ticks when it is attacked",
    "attack_roll": "ticks at each attack roll",
    "fear_roll": "ticks at each roll with Fear",
}


def described(move: Move) -> Iterator[str]:
    """Empty phrases stand for the parts that it lacks."""
    yield _roll(move)
    yield _reaction(move.reaction) if move.reaction else ""
    yield _damage(move.damage) if move.damage else ""
    yield "half on a success" if move.reaction and move.reaction.damage == "half" else ""
    yield _FURTHER[move.further]
    yield f"+{move.bonus} to the roll" if move.bonus else ""
    yield _RETRIES[move.retry.dice] if move.retry else ""
    yield f"a {move.hope_rerolls} on the Hope Die rolled again" if move.hope_rerolls else ""
    yield _impact(move.target)
    yield _impact(move.missed, "on a miss: ")
    yield _impact(move.marked, "at each later wound: ")
    if move.reaction:
        for outcome, impact in (("failure", move.reaction.failure), ("success", move.reaction.success)):
            yield f"{_impact(impact)} on a {outcome}" if impact else ""
    yield _impact(move.user, "itself: " if move.aimed else "")
    for summons in move.summons:
        yield f"summons {summons.count} {summons.name}{' for each hero' if summons.per_hero else ''}"
    yield f"countdown from {move.countdown.start}" if move.countdown else ""
    yield _TICKS[move.countdown.ticks]
    yield from tactics_words(move.tactics)
    yield f"{move.relentless} spotlights a turn" if move.relentless else ""
    yield from map(str, move.mechanisms)
    yield f"attacks with {move.form.trait.title()} for {move.form.damage}" if move.form else ""
    yield _pool(move.pool) if move.pool else ""
    yield _state(move.state) if move.state else ""
    when = " on a success" if move.cost.on_success else " each" if move.cost.repeats else ""
    yield f"costs {move.cost}{when}" if move.cost else ""


def tactics_words(tactics: Tactics) -> Iterator[str]:
    yield f"on {tactics.least}+ of a d{tactics.die}" if tactics.die else ""
    yield tactics.share and f"{tactics.share} damage"
    yield f"plus {MEASURES[tactics.more_damage]}" if tactics.more_damage else ""
    yield "against half Evasion" if tactics.half_evasion else ""
    yield tactics.needs and f"while {tactics.needs}"
    yield "gets ready before it acts" if tactics.slow else ""
    if tactics.rallies:
        allies = {EVERY_ALLY: "every ally", "1": "an ally"}.get(tactics.allies, f"{tactics.allies} allies")
        allies = f"allies equal to {MEASURES[tactics.more_allies]}" if tactics.more_allies else allies
        yield f"spotlights {allies}{' at half damage' if tactics.allies_half else ''}"


def _roll(move: Move) -> str:
    edge = move.edge and f" with {move.edge}"
    if move.rider:
        return f"{'every' if move.automatic else 'an'} attack{edge}"
    against = f" ({move.difficulty})" if move.difficulty else ""
    roll = "attack" if move.roll == "attack" else "roll"
    return move.roll and f"{move.trait.title()} {roll}{against}{edge}".strip()


def _reaction(reaction: Reaction) -> str:
    traits = " or ".join(trait.title() for trait in (reaction.trait, reaction.or_trait) if trait)
    against = f" ({reaction.difficulty})" if reaction.difficulty else ""
    return f"{traits} reaction{against}".strip()


def _damage(damage: Damage) -> str:
    dice = f"{damage.dice} by {damage.scale.title()}" if damage.scale else damage.dice
    if damage.standard:
        dice = f"usual damage + {dice}" if dice else "usual damage"
    dice = "Severe damage" if damage.severe else dice
    said = (dice, "direct" if damage.direct else "", listed([*damage.types]), "each" if damage.each else "")
    twists = {
        "forces a slot": damage.forced_slot,
        f"+{damage.more_proficiency} Proficiency": damage.more_proficiency,
        "one more die, less the lowest": damage.spare_die,
        "one more die for each highest face": damage.bursts,
        f"a d{damage.on_ones} more for each 1": damage.on_ones,
        f"dice of {damage.rerolls} or less rolled again": damage.rerolls,
        f"+{damage.with_hope} with Hope": damage.with_hope,
        f"+{damage.if_vulnerable} to the Vulnerable": damage.if_vulnerable,
        f"+{damage.with_fear} with Fear": damage.with_fear,
        f"+{damage.paired} to the other Melee weapon": damage.paired,
    }
    return ", ".join([" ".join(filter(None, said)), *(words for words in twists if twists[words])])


def _impact(impact: Impact, whose: str = "") -> str:
    tracks = {"HP": impact.clear_hp, "Stress": impact.clear_stress, "slots": impact.clear_slots}
    cleared = [f"{amount} {track}" for track, amount in tracks.items() if amount] + [*impact.clear_conditions]
    marked = {"Stress": impact.stress, "HP": impact.hp, "slot": impact.slots}
    said = [
        *(f"{amount} {track}" for track, amount in marked.items() if amount),
        impact.lose_hope and f"loses {impact.lose_hope} Hope",
        impact.gain_hope and f"gains {impact.gain_hope} Hope",
        *impact.conditions,
        f"clears {(' or ' if impact.either else ' and ').join(cleared)}" if cleared else "",
    ]
    own = listed([*filter(None, said)])
    own += f" {impact.until}" if impact.conditions and impact.until else ""
    return ", ".join(
        filter(None, (own and whose + own, impact.fear_gained and f"+{impact.fear_gained} Fear"))
    )


def _pool(pool: Pool) -> str:
    if pool.climbs:
        return "a die that counts up"
    if pool.scale:
        return f"{f'd{pool.die}s' if pool.die else 'tokens'} equal to {pool.scale.title()}"
    if pool.shared:
        return f"{'a die' if pool.die else 'a token'} for each of the party"
    return counted(pool.count, f"d{pool.die}" if pool.die else "token") if pool.count else "keeps a count"


def _state(state: State) -> str:
    ends = [UNTIL[state.until]] if state.until else []
    ends += [_ENDINGS[ending] for ending in state.ends_on]
    return f"on until {' or '.join(ends)}" if ends else "while switched on"
