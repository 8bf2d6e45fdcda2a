"""A hero's phrases that say more of a move which the sentences before them have set up."""

from combat.rules.thresholds.data.effects import Mechanism
from combat.rules.thresholds.data.move import Cost, Impact
from combat.rules.thresholds.grammar import words
from combat.rules.thresholds.grammar.clauses import Found
from combat.rules.thresholds.grammar.draft import Draft, Phrases
from combat.rules.thresholds.grammar.words import (
    COST,
    DICE,
    FEW,
    HP,
    NAME,
    OTHERS,
    RANGE,
    SCALE,
    TYPES,
    pattern,
)

twists = Phrases()
_ANY_NUMBER = pattern(r"\b(?:spend|mark) any number of (?P<price>tokens|hope|stress)\b")
_SINGLED_OUT = pattern(rf"\bmake the (?:attack's )?target your (?P<name>{NAME})")


@twists(
    rf"\broll a number of (?P<die>d\d\d?)s equal to the (?:tokens|hope|stress) (?:you )?(?:spent|marked) "
    rf"and deal that much (?P<kind>{TYPES}) damage"
    rf"|\b(?:take|deal)s? (?P<dice>{DICE}) (?P<types>{TYPES}) damage for each (?:token|hope|stress)\b"
)
def _for_each_paid(draft: Draft, found: Found) -> bool:
    if (
        draft.has("cost")
        or draft.has("damage")
        or not (paid := _ANY_NUMBER.search(draft.text, 0, found.start()))
    ):
        return False
    draft.mark(*paid.span())
    draft.set("cost", repeats=True, **{paid["price"].lower(): 1})
    return draft.set(
        "damage", dice=found["die"] or found["dice"], types=words.types(found["kind"] or found["types"])
    )


@twists(rf"\b{COST} to (?:replenish|refill) this card\b")
def _refilled(draft: Draft, found: Found) -> bool:
    return draft.has("pool") and draft.set("pool", price=Cost(**words.price(found)))


@twists(rf"\bon a success with hope, add an? (?P<dice>{DICE}) to (?:your|the) damage")
def _with_hope(draft: Draft, found: Found) -> bool:
    return draft.has("roll") and draft.has("damage") and draft.set("damage", with_hope=found["dice"])


@twists(rf"\bif a target (?:you hit )?is vulnerable, they take an extra (?P<dice>{DICE}) damage")
def _if_vulnerable(draft: Draft, found: Found) -> bool:
    return draft.has("damage") and draft.set("damage", if_vulnerable=found["dice"])


@twists(rf"\bthe target and (?:all|any) {OTHERS} within {RANGE} range of them\b")
def _caught(draft: Draft, found: Found) -> bool:
    return draft.has("roll") and draft.has("reaction") and draft.put(further="caught")


@twists(
    r"\bagainst the target's difficulty instead\. on a success, "
    rf"deal (?P<dice>{DICE}) (?P<types>{TYPES}) damage(?: using your (?P<scale>{SCALE}))?"
)
def _as_a_weapon(draft: Draft, found: Found) -> bool:
    """Of a spell's two uses, the one that a fight needs."""
    kinds, scale = words.types(found["types"]), words.scale(found["scale"])
    if not (draft.has("roll") and draft.set("damage", dice=found["dice"], types=kinds, scale=scale)):
        return False
    draft.fields.pop("difficulty", None)
    return draft.put(roll="attack")


@twists(
    rf"\bon a failure, {COST} to clear (?P<hp>{FEW}) {HP} or (?P<stress>{FEW}) stress on (?:the target|them)"
)
def _heals_anyway(draft: Draft, found: Found) -> bool:
    if draft.parts.get("cost") != words.price(found) | {"on_success": True}:
        return False
    del draft.parts["cost"]["on_success"]
    cleared = {f"clear_{track}": words.quantity(found[track]) for track in ("hp", "stress")}
    return draft.put(missed=Impact.of(either=True, **cleared))


@twists(rf"\bwhen you deal damage to them, they (?:must )?mark (?P<amount>{FEW}) stress")
def _singled_out(draft: Draft, found: Found) -> bool:
    if not (named := _SINGLED_OUT.search(draft.text, 0, found.start())):
        return False
    draft.mark(*named.span())
    taken = draft.set("target", conditions=(named["name"][:30],))
    return taken and draft.put(marked=Impact(stress=words.quantity(found["amount"])))


@twists(r"\bto transform into an? \w+ without marking a stress\b(?=\.[^.]{0,40}\btrait to raise by \+1)")
def _evolves(draft: Draft, found: Found) -> bool:
    return draft.has("cost") and draft.set("state") and draft.put(evolves=True)


@twists(r"\bis (?:temporarily )?(?:lit|set) on fire\b")
def _on_fire(draft: Draft, found: Found) -> bool:
    return draft.has("damage") and draft.set("target", conditions=("On Fire",))


@twists(r"^when you fail a roll with fear,(?= you gain \w+ hope\.?$)")
def _after_failing(draft: Draft, found: Found) -> bool:
    return draft.put(trigger="fear_failure", automatic=True)


@twists(r"\bthe (?:battle|scene|fight) ends, gain a \+(?P<more>[1-6]) bonus to your proficiency\b")
def _until_the_fight_ends(draft: Draft, found: Found) -> bool:
    if draft.begun or draft.mechanisms:
        return False
    draft.mechanisms.append(Mechanism.of(effect="proficiency", amount=int(found["more"]), in_state=True))
    return draft.set("state", until="scene")
