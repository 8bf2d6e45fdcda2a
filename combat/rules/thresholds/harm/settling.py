"""What follows from any change to a sheet: falling, waking, and hits with no choice left."""

from combat.rules.receipts import counted
from combat.rules.records import Character, Record
from combat.rules.thresholds.data.until import OF_THE_SOURCE
from combat.rules.thresholds.harm.hits import land_if_no_choice
from combat.rules.thresholds.playing import endings, states
from combat.rules.thresholds.playing.spotlight import follow_act
from combat.rules.thresholds.playing.triggers import follow_countdowns, follow_wounds
from combat.rules.thresholds.scene.companions import keep_in_step
from combat.rules.thresholds.scene.rests import finish_if_overtaken
from combat.rules.thresholds.sheets import Body, Foe, Hero, HouseRules
from combat.rules.turn import Turn


def settle(turn: Turn) -> None:
    finish_if_overtaken(turn)
    for foe in turn.changed_characters(Foe):
        before = turn.before.get(foe.key)
        if isinstance(before, Character) and before.status == "conscious" and foe.status == "defeated":
            turn.say(foe, "is defeated.", told="is defeated.")
            endings.end_from(turn, foe.key, OF_THE_SOURCE)
    for changed in turn.changed_characters(Body):
        if changed.sheet.lasting:
            endings.follow_healing(turn, changed)
    for hero in turn.party(Hero) if HouseRules.kind in turn.changes else turn.changed_characters(Hero):
        hero = _stand_or_fall(turn, turn.seen(hero.key, Hero))
        while hero.sheet.waiting and not hero.sheet.waiting[0].ask and land_if_no_choice(turn, hero):
            hero = _stand_or_fall(turn, turn.seen(hero.key, Hero))
        keep_in_step(turn, hero)
    follow_act(turn)
    follow_wounds(turn)
    follow_countdowns(turn)
    _withdraw_requests(turn)


def _stand_or_fall(turn: Turn, hero: Character[Hero]) -> Character[Hero]:
    sheet = hero.sheet
    if sheet.companion_of:
        hero = _drop_out_or_return(turn, hero)
    elif sheet.status == "conscious" and not sheet.hp_left:
        hero = turn.update(hero, standing="death_move", fell=turn.seq)
        turn.say(hero, "marks their last Hit Point.", mood="fall")
    elif sheet.status in ("unconscious", "death_move") and sheet.hp_left:
        hero = turn.update(hero, standing="conscious", to_split=0)
        turn.say(hero, "wakes." if sheet.status == "unconscious" else "is back on their feet.", mood="return")
    if sheet.states and not sheet.hp_left:
        states.end_on(turn, hero.key, ["last_hp"])
        hero = turn.seen(hero.key, Hero)
    if hero.sheet.status != "conscious" and sheet.waiting:
        turn.say(hero, f"is down: {counted(len(sheet.waiting), 'waiting hit')} dropped.")
        hero = turn.update(hero, waiting=())
    return hero


def _drop_out_or_return(turn: Turn, companion: Character[Hero]) -> Character[Hero]:
    left, _ = companion.sheet.health
    if companion.sheet.status == "conscious" and not left:
        turn.say(companion, "drops out of the scene. It returns when a long rest starts.", mood="fall")
        return turn.update(companion, standing="out")
    if companion.sheet.status == "out" and left:
        turn.say(companion, "returns.", mood="return")
        return turn.update(companion, standing="conscious")
    return companion


def _withdraw_requests(turn: Turn) -> None:
    """An ally is let off a hit once it is answered, dropped, offered elsewhere, or its owner has left."""
    for key in list(turn.changes):
        asked = _asked(turn.before.get(key))
        ally = turn.get(asked) if asked else None
        if isinstance(ally, Character) and _asked(turn.get(key)) != asked:
            turn.update(ally, asked_by=tuple(asker for asker in ally.sheet.asked_by if asker != key))


def _asked(record: Record | None) -> str:
    """Whom this hero has asked to take their first waiting hit, if anyone."""
    sheet = record.sheet if isinstance(record, Character) else None
    return sheet.waiting[0].offered_to if isinstance(sheet, Hero) and sheet.waiting else ""
