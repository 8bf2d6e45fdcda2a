"""What follows from any change to a sheet: hits with no choice left, and the last truth breaking."""

from msgspec.structs import replace

from combat.rules.chains.checks import MEANINGS
from combat.rules.chains.hits import first_blow, land
from combat.rules.chains.scale import Step
from combat.rules.chains.sheets import Body
from combat.rules.receipts import counted
from combat.rules.records import Character
from combat.rules.turn import Turn


def settle(turn: Turn) -> None:
    for character in turn.changed_characters(Body):
        if character.sheet.dead:
            _drop_waiting(turn, character)
            continue
        character = _lift_perils(turn, _land_hits(turn, character))
        # Nobody is asked whether a foe will scar.
        for injury in character.sheet.mended if character.foe else ():
            character = turn.write(character, character.sheet.without(injury))
        before = turn.before.get(character.key)
        if isinstance(before, Character) and before.sheet.unbroken and not character.sheet.unbroken:
            turn.say(character, "has no unbroken truth. The GM decides what follows.", mood="fall")


def _drop_waiting(turn: Turn, character: Character[Body]) -> None:
    if waiting := character.sheet.waiting:
        turn.say(character, f"is gone: {counted(len(waiting), 'waiting hit')} dropped.")
    turn.update(character, waiting=(), facing=())


def _land_hits(turn: Turn, character: Character[Body]) -> Character[Body]:
    dated = tuple(hit if hit.seq else replace(hit, seq=turn.seq) for hit in character.sheet.waiting)
    character = turn.update(character, waiting=dated)
    while character.sheet.waiting:
        blow = first_blow(character.sheet)
        only, *others = blow.outcomes
        if others:
            break
        character = land(turn, character, blow, only)
    return character


def _lift_perils(turn: Turn, character: Character[Body]) -> Character[Body]:
    sheet = character.sheet
    lifted = [peril for peril in sheet.facing if sheet.step(peril.name) is Step.IMMUNE]
    for peril in lifted:
        turn.say(character, f"faces {peril.name}. {MEANINGS['immune']}")
    return turn.update(character, facing=tuple(peril for peril in sheet.facing if peril not in lifted))
