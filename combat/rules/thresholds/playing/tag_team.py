"""The commands of a tag team: begin it, choose its roll, or call it off."""

from typing import Literal

from combat.rules.commands import Commands
from combat.rules.fields import Key
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.thresholds.data.terms import DamageType
from combat.rules.thresholds.harm import impacts
from combat.rules.thresholds.harm.hits import require_conscious
from combat.rules.thresholds.playing import duality, teams
from combat.rules.thresholds.playing.made import play_of
from combat.rules.thresholds.playing.plays import play_together
from combat.rules.thresholds.playing.teams import Team
from combat.rules.thresholds.sheets import Hero
from combat.rules.turn import Turn

commands = Commands()
HOPE = 3


@commands.anyone
def tag_team(turn: Turn, who: Key, ally: Key) -> None:
    """Spend 3 Hope, once a session. The next action roll of each is held for `choose_roll`."""
    hero = turn.own(who, Hero)
    if ally == who:
        raise Refusal("Choose someone else to team up with.")
    partner = turn.ally(ally, Hero)
    for one in (hero, partner):
        require_conscious(one)
        if one.sheet.companion_of:
            raise Refusal(f"{one.name} is a companion, and joins no tag team.")
    if turn.one(Team).pair:
        raise Refusal("A tag team is already under way.")
    if hero.sheet.teamed:
        raise Refusal(f"{hero.name} has already begun a tag team this session.")
    turn.say(hero, f"teams up with {partner.name}. Each rolls, and one roll counts for both.", mood="move")
    duality.spend_hope(turn, turn.update(hero, teamed=True), HOPE, "a tag team")
    turn.put(Team(key=Team.kind, pair=(who, ally), seq=turn.seq))


def _team_of(turn: Turn, who: str, prompt: int) -> Team:
    turn.own(who, Hero)
    team = turn.one(Team)
    if who not in team.pair or team.seq != prompt:
        raise Refusal("That tag team is over.")
    return team


@commands.anyone
def choose_roll(turn: Turn, who: Key, prompt: int, of: Key, deals: DamageType | Literal[""] = "") -> None:
    """Play both actions of a tag team with the roll `of` one hero. `prompt` is the entry that began it.

    `deals` is the type of their joined damage, where theirs differ.
    """
    team = _team_of(turn, who, prompt)
    if team.to_roll or of not in team.pair:
        raise Refusal("Both must roll first, and one of their two rolls be chosen.")
    if deals and deals not in team.types:
        raise Refusal("The type can be chosen only where the two deal different ones.", "deals")
    for key in team.pair:
        require_conscious(turn.seen(key, Hero))
    lead, other = sorted(team.rolls, key=lambda held: held.who != of)
    teams.disband(turn)
    roll = duality.Duality(lead.hope, lead.fear, [(lead.bonus, "")], team="lead")
    play_together(play_of(turn, lead), play_of(turn, other), roll, (deals,) if deals else ())


@commands.anyone
def call_off_team(turn: Turn, who: Key, prompt: int) -> None:
    """Until either has rolled, its Hope and its use come back."""
    team = _team_of(turn, who, prompt)
    teams.disband(turn)
    turn.say(turn.seen(who, Hero), "calls off the tag team.")
    if not team.rolls and isinstance(payer := turn.get(team.pair[0]), Character):
        payer = turn.update(payer, teamed=False)
        turn.say(payer, f"{impacts.shift_hope(turn, payer, HOPE)}.")
