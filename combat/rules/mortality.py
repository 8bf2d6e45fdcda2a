"""The GM's word on life and death, for rulebooks that leave it to them."""

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.records import Sheet
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn
from combat.rules.vitality import Vitality

commands = Commands()


@commands.gm
def declare_death(turn: Turn, who: Key) -> None:
    """Kill a character outright."""
    character = turn.seen(who, Sheet)
    killed = character.sheet.killed()
    if character.sheet.status == killed.status:
        raise Refusal(f"{character.name} is already {killed.status}.")
    turn.say(turn.write(character, killed), "dies.", told="dies.", mood="death")


@commands.gm
def resurrect(turn: Turn, who: Key) -> None:
    """Bring a dead character back, unhurt."""
    character = turn.seen(who, Sheet)
    if character.vitality is not Vitality.DEAD or character.soul.lost:
        raise Refusal(f"{character.name} is {'gone for good' if character.soul.lost else 'not dead'}.")
    words = "is resurrected, whole."
    turn.say(turn.write(character, character.sheet.restored()), words, told=words, mood="return")
