"""Printed sheets and their codes."""

import pytest
from django.test import Client

from campaigns import links
from campaigns.models import Knock
from combat.rules.registry import RULEBOOKS
from tests.support.carrying import code_of
from tests.support.cast import Person
from tests.support.mirror import parse


def approve(cast):
    cast.gm.post(f"knocks/{Knock.objects.get().id}/yes")


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_the_gm_prints_the_whole_party_and_no_secret(cast_for, rulebook):
    cast = cast_for(rulebook)
    cast.gm.do("set_notes", who=cast.party[0].key, notes="Is the heir")
    cast.gm.do("make_pact", bound=[cast.party[0].key], terms="Ring the bell", god="The Tide")
    page = cast.gm.page("paper")
    assert page.count("Ring the bell") == 1
    sheets = parse(page).select(".paper")
    assert [sheet.h2.text for sheet in sheets] == sorted(c.name for c in cast.party)
    for secret in ("Is the heir", cast.campaign.invitation, cast.campaign.code):
        assert secret not in page
    link = sheets[0].select_one("header a")["href"]
    assert links.qr(link, f"QR code to play {sheets[0].h2.text}") in page


def test_a_sheet_shows_the_marks_of_the_moment(cast):
    cast.gm.do("hit", targets=[cast.player.key], amount=8, direct=True)
    hit_points = parse(cast.player.page(f"paper/{cast.player.key}")).select_one(".tally")
    assert [box.text for box in hit_points.select("i")] == [""] * 6
    assert len(hit_points.select(".was")) == 2
    assert hit_points.small.text == "4 of 6 left"


def test_a_player_prints_only_their_own(cast):
    assert cast.player.get("paper").status_code == 403
    for key in (cast.other.key, cast.named("Bog Troll").key, "fear"):
        assert cast.player.get(f"paper/{key}").status_code == 404


def test_a_code_claims_its_free_character_by_post_alone_and_then_asks_the_gm(cast):
    mira = cast.party[0]
    code, first, second = code_of(cast.gm, mira.key), Person(), Person()
    seen = first.client.get(code).text
    assert "Play Mira" in seen
    assert cast.campaign.seats.count() == 1
    first.sit(first.client.post(code))
    assert [c.key for c in first.seat.characters.all()] == [mira.key]
    assert cast.campaign.invitation not in seen + first.page()
    assert first.client.get(code).url == first.home

    waiting = second.client.post(code).url
    assert "Waiting for the GM" in second.client.get(waiting).text
    approve(cast)
    assert second.client.get(waiting).url == first.home


def test_a_removed_players_paper_only_asks_the_gm(cast):
    player = cast.player
    code = code_of(player, player.key)
    cast.gm.post(f"people/remove/{player.seat.id}")
    assert "The invitation has changed" in player.client.get(code).text
    waiting = player.client.post(code).url
    assert cast.campaign.seats.count() == 1
    approve(cast)
    assert "Mira" in player.sit(player.client.get(waiting)).page()


def test_a_code_opens_no_other_character_and_cannot_fill_the_queue(cast):
    own, other = (code_of(cast.gm, character.key) for character in cast.party[:2])
    assert cast.stranger.post(f"{other.rpartition('/')[0]}/{own.rpartition('/')[2]}").status_code == 404
    assert cast.stranger.post(f"/p/{'9' * 30}/x").status_code == 404
    assert [Client().post(own).status_code for _ in range(5)] == [302] * 4 + [409]
    cast.gm.do("remove", who=cast.party[1].key)
    assert cast.stranger.post(other).status_code == 404


@pytest.mark.parametrize(
    ("rulebook", "scale"),
    [
        ("thresholds", ["1–6 Minor Mark 1 HP", "7–13 Major Mark 2 HP", "14+ Severe Mark 3 HP"]),
        (
            "pressure",
            [
                "1–3 Below Minor Mark 1 Stress",
                "4–6 Minor Mark 1 HP",
                "7–13 Major Mark 2 HP",
                "14+ Severe Mark 3 HP",
            ],
        ),
    ],
)
def test_a_sheet_has_the_scale_the_weapons_and_its_name_on_every_page(cast_for, rulebook, scale):
    cast = cast_for(rulebook)
    cast.gm.do("add_character", name="Pell", armor={"major": 6, "severe": 13, "score": 3})
    pell = cast.named("Pell").key
    cast.gm.do("edit", who=pell, traits={"strength": 2}, proficiency=2)
    cast.gm.do("add_weapon", who=pell, weapon={"name": "Boathook", "damage": "d8+1"})
    cast.gm.do("set_experience", who=pell, name="Cook")
    cast.gm.do("add_feature", who=pell, feature={"name": "Odd", "text": "It is **very** <u>odd</u>."})
    sheet = parse(cast.gm.page(f"paper/{pell}")).select_one(".paper")
    assert [step.get_text(" ", strip=True) for step in sheet.select(".scale li")] == scale
    assert (sheet.thead.b.text, sheet.select_one(".feature strong").text, sheet.select("u")) == (
        "Pell",
        "very",
        [],
    )
    for words in ("Boathook: Strength +2 · 2d8+1 physical", "Cook +2"):
        assert words in " ".join(sheet.get_text().split())
