"""A weapon whose dice cancel an attacker's. It is free and can only help, so nobody is asked."""

from collections.abc import Sequence

from combat.rules import dice
from combat.rules.records import Character
from combat.rules.thresholds.sheets import Body, Hero
from combat.rules.turn import Turn


def parried(turn: Turn, target: Character[Body], faces: Sequence[int]) -> int:
    """How much comes off an attack whose damage dice show these `faces`."""
    sheet = target.sheet
    if not (faces and isinstance(sheet, Hero)):
        return 0
    for feature, mechanism in sheet.working:
        if mechanism.effect == "parry":
            weapon = next((own for own in sheet.arms if feature in own.features), sheet.arms[0])
            own_faces = [turn.cup.roll(abs(die)) for die in dice.parse(sheet.weapon_damage(weapon)).dice]
            less = sum(face for face in faces if face in own_faces)
            rolled = ", ".join(map(str, own_faces))
            turn.say(target, f"parries {less or 'nothing'}. {weapon.name} rolls {rolled}.")
            return less
    return 0
