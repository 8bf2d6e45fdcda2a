import json
import re

import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Pass
from combat.api import tokens, views
from combat.rules.registry import RULEBOOKS


class Bot:
    def __init__(self, person):
        panel = person.post("tokens", {"name": "Bot"}).content.decode()
        self.token = re.search(r'data-copy value="([^"]+)"', panel)[1]
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path):
        return self.client.get(f"/api/{path}")

    def post(self, body):
        return self.client.post("/api/commands", body, content_type="application/json")

    def do(self, command, /, command_id=None, **args):
        return self.post({"name": command, "args": args} | ({"id": command_id} if command_id else {}))


def test_a_token_is_shown_once_stored_as_a_hash_and_revocable(cast):
    bot = Bot(cast.gm)
    held = Pass.objects.get(kind="api")
    assert bot.token not in cast.gm.page("tokens") + held.digest
    cast.player.post(f"tokens/{held.id}/revoke")
    assert bot.get("table").status_code == 200
    cast.gm.post(f"tokens/{held.id}/revoke")
    assert bot.get("table").status_code == bot.do("fear", change=1).status_code == 401


def test_a_cookie_is_no_token_and_a_removed_seat_loses_its_own(cast):
    assert cast.gm.client.get("/api/table").status_code == 401
    bot = Bot(cast.player)
    cast.gm.post(f"people/remove/{cast.player.seat.id}")
    assert bot.get("log").status_code == 401


def test_tokens_need_a_name_and_are_limited(cast, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    assert "Say what the token is for" in cast.gm.post("tokens", {"name": " "}).text
    Bot(cast.gm)
    assert "at most 1 tokens" in cast.gm.post("tokens", {"name": "Another"}).text
    assert Pass.objects.filter(kind="api").count() == 1


def test_a_players_token_sees_no_secret_and_has_no_gm_powers(cast):
    gm, player = Bot(cast.gm), Bot(cast.player)
    troll, witch = cast.named("Bog Troll").key, cast.named("Marsh Witch").key
    cast.gm.do("set_notes", who=cast.player.key, notes="Is the heir")
    cast.gm.do("hit", targets=[cast.player.key], amount=3, direct=True, by=witch)
    cast.gm.do("hit", targets=[witch], amount=3)
    for secret in ("Marsh Witch", "clapper", "Is the heir", "Toll Bandit"):
        assert secret in gm.get("table").text + gm.get("log").text
        assert secret not in player.get("table").text + player.get("log").text
    table = player.get("table").json()
    assert table["plays"] == [cast.player.key]
    glimpse = {"key": troll, "name": "Bog Troll", "hurt": "Unhurt", "foe": True, "conditions": [], "count": 0}
    assert glimpse in table["characters"]
    assert player.do("hit", targets=[troll], amount=9).json()["lines"][0]["text"] == "takes a Major hit."
    refused = player.do("remove", who=troll)
    assert (refused.status_code, refused.json()["error"]) == (422, "Only the GM can do that.")
    assert (
        "remove" in gm.get("commands").json()["commands"].keys() - player.get("commands").json()["commands"]
    )


def test_an_id_lands_once_and_a_command_with_none_every_time(cast):
    bot, screen = Bot(cast.gm), cast.player.watch()
    hit = {"targets": [cast.player.key], "amount": 1, "direct": True}
    assert bot.do("hit", "one", **hit).json() == bot.do("hit", "one", **hit).json()
    assert cast.party[0].sheet.hp_marked == 1
    assert bot.do("hit", **hit).json()["seq"] + 1 == bot.do("hit", **hit).json()["seq"]
    assert bot.do("rename", "one", who=cast.player.key, name="Other").status_code == 409
    assert (cast.party[0].name, cast.party[0].sheet.hp_marked) == ("Mira", 3)
    screen.assert_current()


def test_an_undo_that_takes_more_with_it_says_how_to_agree(cast):
    bot = Bot(cast.gm)
    first, _ = (bot.do("stress", targets=[cast.party[0].key]).json() for _ in range(2))
    agreed = bot.do("undo", seq=first["seq"]).json()["undo"]
    assert bot.do("undo", **agreed).status_code == 200
    assert cast.party[0].sheet.stress_marked == 0


def test_the_log_comes_in_pages(cast, monkeypatch):
    monkeypatch.setattr(views, "MOST_ENTRIES", 3)
    bot = Bot(cast.gm)
    sent = [bot.do("rename", who=cast.party[0].key, name=f"Name {n}").json()["seq"] for n in range(7)]
    page, read = {"next": 0, "more": True}, []
    while page["more"]:
        page = bot.get(f"log?after={page['next']}").json()
        read += [entry["seq"] for entry in page["entries"]]
    assert read == sent
    assert bot.get("log?after=999999999").json() == {"entries": [], "next": sent[-1], "more": False}


def test_too_fast_says_to_retry(cast, settings):
    settings.COMMANDS_PER_SECOND = 0.001
    bot = Bot(cast.gm)
    _, second = (bot.do("stress", targets=[cast.party[0].key]) for _ in range(2))
    assert (second.status_code, second.json()["retry"]) == (429, True)


def test_junk_gets_an_error_in_json_and_changes_nothing(cast):
    bot = Bot(cast.gm)
    preview = json.dumps({"name": "stress", "args": {"targets": [cast.party[0].key]}, "preview": True})
    bodies = [b"", b"[]", b"{}", b"\xff", b"[" * 20_000, b" " * 40_000, b'{"name":"\\ud800"}', b'{"ping":1}']
    answers = [bot.post(body) for body in [*bodies, preview, b'{"id":null,"name":"undo"}']]
    answers += [bot.get(f"log?after={after}") for after in ("-1", "x", "9" * 5000, "%00", "1" + "&a" * 2000)]
    assert {answer.status_code for answer in answers} == {400}
    answers += [bot.get("nothing"), bot.client.delete("/api/table"), bot.do("nothing")]
    assert [answer.status_code for answer in answers[-3:]] == [404, 405, 422]
    assert all(answer.json()["error"] for answer in answers)
    assert bot.get("table").json()["seq"] == 1


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_any_listed_command_with_any_arguments_lands_or_is_refused(cast_for, rulebook):
    cast = cast_for(rulebook)
    bot = Bot(cast.gm)
    listed = bot.get("commands").json()["commands"]
    assert listed.keys() == cast.book.commands.keys() | {"undo"}
    keys = st.sampled_from(sorted(cast.table.records))
    plain = keys | st.none() | st.booleans() | st.integers() | st.integers(0, 9) | st.text(max_size=5)
    values = plain | st.lists(plain, max_size=2) | st.dictionaries(st.text(max_size=5), plain, max_size=2)

    @settings(max_examples=60)
    @given(st.sampled_from(sorted(listed)), st.data())
    def send(name, data):
        args = dict.fromkeys(listed[name]["args"]["properties"], values)
        required = {arg: args.pop(arg) for arg in listed[name]["args"]["required"]}
        answer = bot.do(name, **data.draw(st.fixed_dictionaries(required, optional=args)))
        assert answer.status_code in (200, 422)

    send()
    assert bot.get("table").status_code == bot.get("log").status_code == 200
