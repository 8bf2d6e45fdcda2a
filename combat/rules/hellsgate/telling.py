"""The receipt of a call: a headline, and then the working."""

from combat.rules.hellsgate.sheets import Fighter
from combat.rules.hellsgate.steps import Called
from combat.rules.hellsgate.trail import Played, Replay
from combat.rules.receipts import listed
from combat.rules.records import Character
from combat.rules.turn import Turn


def standing(sheet: Fighter) -> str:
    if sheet.departed:
        return "in True Death"
    return f"at {sheet.hp_now} HP" + ("" if sheet.status == "conscious" else f", {sheet.status.title()}")


def tell(turn: Turn, character: Character[Fighter], replay: Replay, by: str) -> None:
    for step in replay.added:
        if isinstance(step, Called):
            _tell_call(turn, character, step, replay.of(step), by if step.seq == turn.seq else "")
    for was, now in replay.reworked:
        if isinstance(now.step, Called) and bool(was.pointless) != bool(now.pointless):
            fate = f"now does nothing: {now.pointless}" if now.pointless else "now counts after all"
            turn.say(character, f"has a later call changed. {now.step.text} {fate}.")
    if replay.added and not any(replay.now[-1].step is step for step in replay.added):
        words = f"is now {standing(character.sheet)}. That came late, so what followed is worked out again."
        turn.say(character, words)


def _tell_call(turn: Turn, character: Character[Fighter], call: Called, played: Played, by: str) -> None:
    before, after = played.before, played.after
    if played.pointless:
        words = f"is passed over. {call.text} does nothing: {played.pointless}."
        return turn.say(
            character, words, told=f"is passed over: {call.text}." if character.foe else None, by=by
        )
    hurts = call.kind not in ("heal", "revive", "killing_blow")
    return turn.say(
        character,
        f"{_headline(call, before, after)}. {call.text}: {after.working}.",
        told=f"takes {call.text}{': “Reduced”' if after.reduced else ''}." if character.foe else None,
        by=by,
        mood="hit" if hurts else "",
        taken=before.hp_now - after.hp_now if hurts else 0,
        stopped=call.amount - 1 if after.reduced else 0,
    )


def _headline(call: Called, before: Fighter, after: Fighter) -> str:
    if call.kind == "killing_blow":
        return "takes a Killing Blow"
    change, gained = after.hp_now - before.hp_now, [one for one in after.effects if one not in before.effects]
    news = [f"{'gains' if change > 0 else 'loses'} {abs(change)} HP, to {after.hp_now}"] if change else []
    news += [f"is under {listed(gained)}"] if gained else []
    return ", and ".join(news) or f"stays at {after.hp_now} HP"
