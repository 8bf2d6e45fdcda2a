"""Finding, editing and picking from the library, and preparing encounters."""

import pytest

from campaigns import links
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.thresholds.scene.battle_points import battle_points
from combat.rules.thresholds.sheets import Foe, Hero
from tests.support.game import Game
from tests.support.importing import Box, imported, in_library
from tests.support.mirror import parse
from tests.support.pdfs import pdf


def listed(person, address):
    return [
        name.get_text(strip=True)
        for name in parse(person.page(f"panel/{address}")).select(".listing .entry b")
    ]


def entry(game, kind, name):
    return next(saved for saved in game.table.of_kind(kind) if saved.name == name)


def test_a_search_filters_by_tier_and_role_a_page_at_a_time(cast):
    rows = [f"Chief {n},{1 + n % 4},{'Leader' if n < 8 else 'Skulk'},{2 + n % 3},12" for n in range(70)]
    imported(cast, "\n".join(["Name,Tier,Type,HP,Difficulty", *rows]))
    for asked in ("q=tier+2+leader+chief", "q=chief&tier=2&role=Leader"):
        assert listed(cast.gm, f"library?{asked}") == ["Chief 1", "Chief 5"]
    assert [len(listed(cast.gm, f"library?q=chief{more}")) for more in ("", "&most=90")] == [30, 70]


def test_every_kind_is_read_and_edited_where_it_was_found(cast):
    imported(cast, pdf())
    kinds = ("bestiary", "saved_place", "armor", "weapon", "class", "card")
    for saved in ([*cast.table.of_kind(kind)][-1] for kind in kinds):
        cast.gm.do("rename", who=saved.key, name=f"<u>{saved.noun}")
        cast.gm.do("add_feature", who=saved.key, feature={"name": "Odd", "text": "It is **very** odd."})
        for address in (f"panel/entry?saved={saved.key}", f"panel/entry?saved={saved.key}&edit=1"):
            page = parse(cast.gm.page(address))
            assert (page.h2.get_text(), page.select("u")) == (f"<u>{saved.noun}", [])
        assert "<strong>very</strong>" in cast.gm.page(f"panel/entry?saved={saved.key}")
    assert cast.player.get(f"panel/entry?saved={saved.key}").status_code == 404


@pytest.mark.parametrize(
    ("rulebook", "command", "arguments", "total"),
    [
        ("thresholds", "edit_foe", {"hp": 9}, 9),
        ("pressure", "edit_foe", {"hp": 9}, 9),
        ("hellsgate", "set_by_hand", {"hp": 30}, 30),
        ("chains", "add_truth", {"name": "Hide", "links": 2}, 5),
    ],
)
def test_a_new_foe_is_edited_with_a_sheets_commands(rulebook, command, arguments, total):
    game = Game(rulebook)
    game.do("new_entry", kind="bestiary", name="Eel")
    key = entry(game, "bestiary", "Eel").key
    game.do(command, who=key, **arguments)
    assert game.table.get(key).sheet.health == (total, total)
    for refused in ("remove", "duplicate", "defeat"):
        with pytest.raises(Refusal, match="in the library"):
            game.do(refused, who=key)
    assert not [*game.table.characters]


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_rulebook_draws_a_saved_foe_and_a_saved_encounter(cast_for, rulebook):
    cast = cast_for(rulebook)
    # A rulebook need not come with any of its own.
    cast.gm.do("save_foe", who=next(c.key for c in cast.table.characters if c.foe), replace=True)
    cast.gm.do("save_encounter", name="As they stand")
    foe, encounter = (next(iter(cast.table.of_kind(kind))) for kind in ("bestiary", "encounter"))
    assert parse(cast.gm.page(f"panel/entry?saved={foe.key}")).h2.get_text() == foe.name
    editing = parse(cast.gm.page(f"panel/entry?saved={foe.key}&edit=1"))
    forms, common = {form["data-do"] for form in editing.select("form")}, {"rename", "set_notes"}
    edits_sheets = {"edit_foe", "set_by_hand"} & cast.book.own_commands.keys()
    assert forms > common if edits_sheets else forms == common
    planner = parse(cast.gm.page(f"panel/encounter?saved={encounter.key}"))
    assert [name.get_text() for name in planner.select(".groups b")] == [g.name for g in encounter.groups]


def test_a_player_picks_but_does_not_edit(cast):
    imported(cast, pdf())
    player, card = cast.player, in_library(cast, "card", "Tinsmith")
    assert "Boathook" not in player.page()
    assert listed(player, f"weapons/{player.key}?q=long+bread") == ["Long Bread Knife"]
    assert listed(player, f"cards/{player.key}?q=riveted") == ["Tinsmith"]
    before = cast.table.get(player.key).sheet.thresholds[0]
    player.do("take_weapon", who=player.key, saved=in_library(cast, "weapon", "Boathook").key)
    player.do("take_card", who=player.key, saved=card.key)
    assert cast.table.get(player.key).sheet.thresholds[0] == before + 1
    player.do("take_card", who=player.key, saved=card.key, feature=card.features[1].id)
    sheet = cast.table.get(player.key).sheet
    assert (sheet.thresholds[0], sheet.weapons[-1].name) == (before + 4, "Boathook")
    with pytest.raises(Refusal, match="not at this table"):
        player.do("rename", who=card.key, name="Mine")


@pytest.fixture
def game():
    game = Game("thresholds")
    for kind, name in (("bestiary", "Eel"), ("saved_place", "The weir")):
        game.do("new_entry", kind=kind, name=name)
    game.do("edit_foe", who=entry(game, "bestiary", "Eel").key, damage="1d6")
    return game


def test_an_encounter_starts_with_its_place_its_countdowns_and_some_foes_hidden(game):
    eel = entry(game, "bestiary", "Eel").key
    plans = {"0": {"name": "Flood", "start": "4", "secret": True}, "1": {}}
    game.do(
        "prepare_encounter",
        name="Ford",
        counts={eel: 3},
        hiding={eel: 1},
        place="The weir",
        countdowns=plans,
        fierce=True,
    )
    game.do("rename", who=entry(game, "saved_place", "The weir").key, name="The sluice")
    game.do("start_encounter", saved=entry(game, "encounter", "Ford").key)
    assert [(foe.hidden, foe.sheet.damage) for foe in game.table.characters] == [(False, "1d6+1d4")] * 2 + [
        (True, "1d6+1d4")
    ]
    (flood,) = game.table.of_kind("countdown")
    assert (game.table.get("place").name, flood.left, flood.secret) == ("The sluice", 4, True)


def test_an_encounter_is_changed_and_outlasts_its_foe(game):
    eel = entry(game, "bestiary", "Eel").key
    game.do("prepare_encounter", name="Ford", counts={eel: 1})
    game.do("discard", saved=eel)
    game.do("prepare_encounter", saved=entry(game, "encounter", "Ford").key, name="Weir", counts={"own-0": 2})
    assert (entry(game, "encounter", "Weir").groups[0].count, len(game.table.of_kind("encounter"))) == (2, 1)
    game.do("new_entry", kind="bestiary", name="Eel")
    assert entry(game, "encounter", "Weir").groups[0].sheet.damage == ""


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_nothing_is_replaced_unasked(rulebook):
    game = Game(rulebook)
    game.do("add_foe", name="Eel")
    eel = game["Eel"].key
    game.do("save_foe", who=eel)
    game.do("save_encounter", name="Ford")
    game.do("set_notes", who=eel, notes="Larger.")
    for command, arguments in (("save_foe", {"who": eel}), ("save_encounter", {"name": "FORD"})):
        with pytest.raises(Refusal, match="already has a different"):
            game.do(command, **arguments)
        game.do(command, replace=True, **arguments)
    assert (
        entry(game, "bestiary", "Eel").notes == entry(game, "encounter", "FORD").groups[0].notes == "Larger."
    )


@pytest.mark.parametrize(
    ("roles", "choices", "spent", "budget"),
    [
        ("Solo Solo Leader Bruiser", {}, 17, 12),
        ("Social Support Skulk Ranged Standard", {}, 8, 15),
        ("Horde Minion Minion Minion Minion Minion", {"tuning": "harder", "fierce": True}, 4, 14),
        ("Horde", {"tuning": "easier", "size": 2}, 2, 7),
    ],
)
def test_battle_points(roles, choices, spent, budget):
    foes = [Foe(role=role, hp=1, tier=1) for role in roles.split()]
    points = battle_points([Hero()] * 4 + [Hero(companion_of="character-1")], foes, **choices)
    assert (points.spent, points.budget) == (spent, budget)
    assert battle_points([Hero(level=2)] * 4, foes, **choices).budget == budget + 1


def test_a_library_is_copied_from_a_campaign_that_one_runs(cast, cast_for):
    other = cast_for("thresholds")
    imported(other, pdf())
    source = {"from": other.campaign.id}
    assert "not one of yours" in Box(cast.gm, "", **source).refusal
    cast.gm.client.get(links.seat_link(other.gm.seat))
    assert other.campaign.id in cast.gm.page("import")
    imported(cast, "", **source)
    assert (
        in_library(cast, "bestiary", "Kiln Hound").sheet == in_library(other, "bestiary", "Kiln Hound").sheet
    )
