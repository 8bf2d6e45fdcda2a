"""Every address and every command, tried by everyone. A new one fails here until it has an entry."""

import contextlib
import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from campaigns import links
from campaigns.models import Role
from combat.models import LogEntry
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.turn import Actor
from tests.support.cast import Cast
from tests.support.game import Game
from tests.support.landings import landings
from tests.toy.book import RULEBOOK as CANDLES

GM = {"gm"}
OWNER = GM | {"player"}
PEOPLE = OWNER | {"other"}
SEATED = PEOPLE | {"display"}
HOST = {"host"}
EVERYONE = SEATED | HOST | {"removed", "rival", "stranger"}
# These open to a secret in the address or to a token, and never to a seat's cookie.
BY_SECRET = set()

ADDRESSES = {
    "": EVERYONE,
    "healthz": EVERYONE,
    "waiting/<character>": EVERYONE,
    "s/<seat>/manifest": EVERYONE,
    "s/<seat>/worker": EVERYONE,
    "k/<seat>.<signature>": BY_SECRET,
    "move/<token>": BY_SECRET,
    "join/<invitation>": BY_SECRET,
    "p/<character>/<code>": BY_SECRET,
    "api/table": BY_SECRET,
    "api/commands": BY_SECRET,
    "api/log": BY_SECRET,
    "^api(?:/|$)": BY_SECRET,
    "host/": HOST,
    "host/link": HOST,
    "host/share": HOST,
    "host/restore": HOST,
    "host/sample/<rulebook>": HOST,
    "host/campaign/<campaign_id>": HOST,
    "s/<seat>/": SEATED,
    "s/<seat>/move": PEOPLE,
    "s/<seat>/log": PEOPLE,
    "s/<seat>/log/<up_to>": PEOPLE,
    "s/<seat>/recap": PEOPLE,
    "s/<seat>/bring": PEOPLE,
    "s/<seat>/tokens": PEOPLE,
    "s/<seat>/tokens/<token>/revoke": PEOPLE,
    "s/<seat>/panel/<name>": PEOPLE,
    "s/<seat>/panel/<name>/<key>": PEOPLE,
    "s/<seat>/paper/<key>": OWNER,
    "s/<seat>/export/<key>.json": OWNER,
    "s/<seat>/invitation": {"display"},
    "s/<seat>/people": GM,
    "s/<seat>/people/<action>": GM,
    "s/<seat>/people/<action>/<target>": GM,
    "s/<seat>/knocks/yes": GM,
    "s/<seat>/knocks/<knock>/yes": GM,
    "s/<seat>/knocks/<knock>/no": GM,
    "s/<seat>/undo/<seq>": GM,
    "s/<seat>/over-limits": GM,
    "s/<seat>/recap.html": GM,
    "s/<seat>/displays": GM,
    "s/<seat>/displays/short": GM,
    "s/<seat>/displays/<role>": GM,
    "s/<seat>/displays/<role>/replace": GM,
    "s/<seat>/import": GM,
    "s/<seat>/import/progress": GM,
    "s/<seat>/paper": GM,
    "s/<seat>/export/campaign.json": GM,
    "s/<seat>/export/roster.csv": GM,
    "s/<seat>/export/log.csv": GM,
}

GM_ONLY = """
    add_foe add_injury add_saved_foe add_scar address advance_days announce attack brace clear_foes
    complete_bond countdown debrief declare_death defeat discard dissolve_gate duplicate edit_foe
    end_countdown end_rally end_scene enter_place fear file_entry finish_rest gate_outcome group_action
    heal_scar hide hide_countdown late_calls leave_place make_pact move_countdown new_entry open_gate
    pass_offer pass_spotlight prepare_encounter react_all remind remove rename_god reset_countdown rest
    rest_countdown restore resurrect reword_bond save_armor save_class save_encounter save_foe set_by_hand
    set_company set_day set_notes set_place set_short_rests set_switches set_window set_wound show_invitation
    spotlight start_encounter start_session step_through strike
"""
OWN_CHARACTER = """
    take_card take_weapon
    add_armor add_companion add_feature add_source add_truth add_weapon answer answer_terms answer_with
    change_count check close_injury condition correct_mechanism correct_move cross death_move describe_scar
    draw_card drop_armor drop_experience drop_feature drop_weapon edit edit_armor edit_chain edit_feature
    edit_weapon end_effect end_state escape face give_feature hand_over help_ally hope level_up mark peril
    react read_again recover_truths release release_as_holder relight remove_chain remove_source rename
    renew_feature rescue rest_move reword_feature roll scar_roll set_experience set_skill set_soul soften
    call_off_team choose_roll tag_team
    spend_from second_chance split strain stress swing take_over true_death use use_feature wear
"""
# A player may make a character, hurt a foe or help an ally, but never hurts someone else's character.
ANY_PLAYER = "add_character call clear hit recover roll_dice"
COMMANDS = {name: names for names in (GM_ONLY, OWN_CHARACTER, ANY_PLAYER) for name in names.split()}
DIFFERS = {("chains", "add_scar"): OWN_CHARACTER}


def routes(patterns=None):
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns)
        else:
            yield re.sub(r"<\w+:", "<", str(pattern.pattern))


def test_every_address_and_command_has_an_entry():
    assert set(routes()) == ADDRESSES.keys()
    assert {name for book in (*RULEBOOKS.values(), CANDLES) for name in book.commands} == COMMANDS.keys()


class Everyone(Cast):
    def __init__(self, rulebook="thresholds"):
        super().__init__(rulebook)
        self.removed = self.join(self.party[2].key)
        self.people = {
            "gm": self.gm,
            "player": self.player,
            "other": self.other,
            "display": self.by_link(self.campaign.seats.create(role=Role.DISPLAY)),
        }
        self.gm.post(f"people/remove/{self.removed.seat.id}")
        self.host = Client()
        self.host.get(links.seat_link(links.host_seat()))
        self.clients = {name: person.client for name, person in self.people.items()}
        self.clients |= {"removed": self.removed.client, "rival": Cast(rulebook).gm.client}
        self.clients |= {"stranger": self.stranger, "host": self.host}

    def address(self, route, seat):
        parts = {
            "seat": seat,
            "key": self.player.key,
            "target": self.party[3].key,
            "campaign_id": self.campaign.id,
        }
        parts |= {"action": "free" if "target" in route else "add_gm", "role": "stream", "rulebook": "chains"}
        parts |= {"name": "roll" if "<key>" in route else "menu"}
        return "/" + re.sub(
            r"<(\w+)>", lambda part: parts.get(part[1], "1"), route.replace("^api(?:/|$)", "api/")
        )


def admitted(client, path):
    statuses = {client.get(path).status_code, client.post(path).status_code}
    assert max(statuses) < 500
    return bool(statuses - {401, 403, 404, 405})


@pytest.mark.parametrize("route", ADDRESSES)
def test_an_address_opens_only_to_those_listed(transactional_db, route):
    cast, allowed = Everyone(), ADDRESSES[route]
    seats = {name: person.seat.id for name, person in cast.people.items()} | {"removed": cast.removed.seat.id}
    for name, client in cast.clients.items():
        for holder, seat in seats.items() if "<seat>" in route else [(name, "")]:
            expected = allowed == EVERYONE or (name in allowed and holder == name)
            assert admitted(client, cast.address(route, seat)) == expected, f"{name} at the seat of {holder}"


def test_a_post_from_another_site_and_an_unknown_host_are_refused(transactional_db):
    cast = Everyone()
    forged = Client(enforce_csrf_checks=True)
    forged.cookies.update(cast.host.cookies)
    forged.cookies.update(cast.gm.client.cookies)
    for route in ADDRESSES:
        if "api" not in route:
            assert forged.post(cast.address(route, cast.gm.seat.id)).status_code in (403, 405), route
    assert cast.gm.client.get(cast.gm.home, headers={"Host": "elsewhere.test"}).status_code == 400


def test_every_page_forbids_inline_code_and_keeps_its_address_out_of_referers(cast):
    for response in (cast.gm.get(), cast.stranger.get(cast.invitation), cast.stranger.get("/nothing")):
        assert (
            "default-src 'none'; script-src 'self'; style-src 'self';" in response["Content-Security-Policy"]
        )
        assert (response["Referrer-Policy"], response["Cache-Control"]) == ("strict-origin", "no-store")


def test_junk_in_any_form_never_breaks_a_page(transactional_db):
    fields = [
        "code",
        "name",
        "rulebook",
        "pick",
        "me",
        "kind",
        "text",
        "columns",
        "command",
        "session",
        "at",
        "after",
        "panel",
        "seen",
    ]
    for junk in ("", "\0", "'\"<x>", "9" * 5000, "-1", "²"):
        cast = Everyone()
        paths = [cast.address(route, cast.gm.seat.id) for route in ADDRESSES if route != "host/link"]
        for path in [cast.invitation, *paths]:
            client, data = (
                cast.host if path.startswith("/host") else cast.gm.client,
                dict.fromkeys(fields, junk),
            )
            responses = [client.get(path, data), client.post(path, data)]
            responses.append(client.post(path, junk.encode() + b"\xff", content_type="application/json"))
            assert max(response.status_code for response in responses) < 500, path
    for path in (
        f"/waiting/{10**30}",
        f"/p/{10**30}/x",
        f"{cast.gm.home}log/{10**30}",
        f"{cast.gm.home}panel/x/y-z",
    ):
        assert cast.gm.client.get(path).status_code < 500, path


def attempt(game, name, args):
    """As a player who plays nobody."""
    with contextlib.suppress(Refusal):
        game.do(name, Actor(), **args)


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_command_is_open_only_to_those_listed(rulebook):
    game = Game(rulebook)
    for name, (before, _, _, args) in landings(rulebook).items():
        game.table, game.seq = before.table, before.seq
        heroes = [character for character in before.table.characters if not character.foe]
        open_to = DIFFERS.get((rulebook, name), COMMANDS[name])
        if open_to == GM_ONLY:
            with pytest.raises(Refusal, match="Only the GM can"):
                game.do(name, Actor(owns=frozenset(hero.key for hero in heroes)), **args)
        elif open_to == OWN_CHARACTER:
            with pytest.raises(Refusal):
                game.do(name, Actor(), **args)
        elif name == "add_character":
            game.do(name, Actor(), **args)
            (joined,) = game.turn.changes.values()
            assert (joined.name, joined.foe, before.table.get(joined.key)) == (args["name"], False, None)
        elif "targets" not in args:
            attempt(game, name, args)
            assert all(game[hero.key].sheet.health >= hero.sheet.health for hero in heroes)
        else:
            for hero in heroes:
                attempt(game, name, args | {"targets": [hero.key]})
                now = game[hero.key].sheet
                assert now.health >= hero.sheet.health
                assert getattr(now, "waiting", ()) in ((), getattr(hero.sheet, "waiting", ()))


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_no_command_is_open_to_a_display_a_removed_player_or_a_rival(transactional_db, rulebook):
    cast = Everyone(rulebook)
    rival = Cast(rulebook).gm
    rival.seat.campaign_id = cast.campaign.id
    entries = LogEntry.objects.count()
    for name in [*cast.book.commands, "undo"]:
        for person in (cast.people["display"], cast.removed, rival):
            with pytest.raises(Refusal, match=r"only shows the table|no longer at the table"):
                person.do(name)
    assert LogEntry.objects.count() == entries
