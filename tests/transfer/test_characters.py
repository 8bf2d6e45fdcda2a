"""One character's file, and the spreadsheets."""

import csv
import json

import pytest

from combat.rules.registry import RULEBOOKS
from tests.support.carrying import body, bring


def sheet_of(person, path):
    return list(csv.DictReader(body(person.get(path)).decode("utf-8-sig").splitlines(keepends=True)))


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_character_moves_to_another_campaign_and_can_be_undone(cast_for, rulebook):
    old, new = cast_for(rulebook), cast_for(rulebook)
    key = old.party[0].key
    old.gm.do("rename", who=key, name="Ünal")
    old.gm.do("make_pact", bound=[key], terms="Ring the bell", god="The Tide")
    old.gm.do("set_notes", who=key, notes="Is the heir")
    file, before, screen = old.gm.get(f"export/{key}.json").content, new.table.records, new.gm.watch()
    assert "has joined" in bring(new.gm, file)
    screen.assert_current()
    assert new.gm.get(f"export/{new.party[-1].key}.json").content == file
    assert b"Is the heir" in file
    assert b"Ring the bell" in file
    assert "already a Ünal" in bring(new.gm, file)
    new.gm.do("undo", seq=2)
    assert new.table.records == before


def test_a_player_exports_only_their_own_and_gets_no_notes(cast):
    cast.gm.do("set_notes", who=cast.player.key, notes="Is the heir")
    own = cast.player.get(f"export/{cast.player.key}.json")
    assert own.json()["character"].keys() == {"name", "sheet", "soul"}
    assert own["Content-Disposition"].startswith('attachment; filename="mira-')
    for key in (cast.other.key, cast.named("Marsh Witch").key, "options"):
        assert cast.player.get(f"export/{key}.json").status_code == 404
    for name in ("campaign.json", "roster.csv", "log.csv"):
        assert cast.player.get(f"export/{name}").status_code == 403


def test_a_player_plays_whom_they_bring_without_the_old_tables_prompt_or_notes(cast_for):
    old, new = cast_for("thresholds"), cast_for("thresholds")
    key = old.party[0].key
    old.gm.do("rename", who=key, name="Wren")
    old.gm.do("set_notes", who=key, notes="Is the heir")
    old.gm.do("hit", targets=[key], amount=15)
    player = new.join()
    bring(player, old.gm.get(f"export/{key}.json").content)
    wren = new.named("Wren")
    assert (wren.sheet.prompt, wren.notes) == ("", "")
    assert "leaves an unanswered choice behind" in player.page()
    assert player.do("stress", targets=[wren.key]).changed == (wren.key,)


def test_a_wrong_file_is_refused_with_its_cause(cast_for):
    cast, other = cast_for("thresholds"), cast_for("pressure")
    file, before = cast.gm.get(f"export/{cast.party[0].key}.json").json(), cast.table.records

    def changed(**sheet):
        character = {"name": "New", "sheet": file["character"]["sheet"] | sheet}
        return json.dumps(file | {"character": character}).encode()

    assert "made for Thresholds, and this table plays Pressure" in bring(other.gm, changed())
    assert "holds a whole campaign" in bring(cast.gm, body(cast.gm.get("export/campaign.json")))
    assert "not a file that Scathe saved" in bring(cast.gm, b"name\nRat")
    assert "cannot have HP at 1,000,000" in bring(cast.gm, changed(hp=10**6))
    assert "cannot have Hope at 50,000" in bring(cast.gm, changed(hope=50_000))
    assert "no game makes" in bring(cast.gm, changed(sheet="foe"))
    in_true_death = file | {"character": file["character"] | {"name": "New", "soul": {"last_day": 3}}}
    assert "is in True Death" in bring(cast.gm, json.dumps(in_true_death).encode())
    assert "Choose a character" in cast.gm.post("bring").text
    assert cast.table.records == before


def test_a_roster_of_chains_gives_each_truth_with_its_links(cast_for):
    cast = cast_for("chains")
    truths = "; ".join(f"{truth.name} {truth.links}" for truth in cast.party[0].sheet.truths)
    assert truths in cast.gm.page("export/roster.csv")


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_names_that_look_like_formulas_stay_text(cast_for, rulebook):
    cast = cast_for(rulebook)
    first, second = cast.party[:2]
    cast.gm.do("rename", who=first.key, name='=1+1,"é"')
    cast.gm.do("set_notes", who=first.key, notes="@SUM(1)\n-2")
    cast.gm.do("undo", seq=cast.gm.do("rename", who=second.key, name="+Plus").seq)
    roster, log = sheet_of(cast.gm, "export/roster.csv"), sheet_of(cast.gm, "export/log.csv")
    assert [row["Name"] for row in roster] == ['\'=1+1,"é"', *(c.name for c in cast.party[1:])]
    assert roster[0]["Notes"] == "'@SUM(1)\n-2"
    assert (int(roster[0]["Left"]), int(roster[0]["Out of"])) == first.sheet.health
    assert [(row["Name"], row["Undone"]) for row in log if row["Command"] == "rename"] == [
        ('\'=1+1,"é"', "no"),
        ("'+Plus", "yes"),
    ]
