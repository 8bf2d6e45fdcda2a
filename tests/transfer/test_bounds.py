"""What no command could make, no file or undo can; and what an earlier release let through still opens."""

import json

import pytest
from msgspec.structs import replace

from campaigns.models import FORMAT, Campaign
from combat.history import store
from combat.history.entries import Entry, Write
from combat.live import rooms
from combat.rules.library import SavedFoe
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.spirit.records import Bond
from tests.support.carrying import Restored, bring, export, reports
from tests.support.patches import in_wholes

CONDITIONS = tuple(f"{number} {'x' * 99_000}" for number in range(40))


def stored_unchecked(cast, *records):
    """As an earlier release could have."""
    seq, changes = rooms.scene_for(cast.gm.seat).seq + 1, {record.key: record for record in records}
    entry = Entry(seq=seq, command=f"old {seq}", name="old", at=1, changed=tuple(changes))
    store.commit([Write(cast.campaign.id, entry, changes)])
    Campaign.objects.update(format=1)


def overgrown(cast):
    mira, fen = cast.party[0], cast.named("Fen")
    stored_unchecked(
        cast, replace(mira, sheet=replace(mira.sheet, conditions=CONDITIONS)), replace(fen, name="Mira")
    )


def test_a_characters_file_past_a_bound_is_refused(cast):
    file = cast.player.get(f"export/{cast.player.key}.json").json()
    file["character"]["name"] = "Odo"
    for conditions, cause in ((CONDITIONS, "more than 12 conditions"), (CONDITIONS[:1], "60 characters")):
        file["character"]["sheet"]["conditions"] = conditions
        assert cause in bring(cast.player, json.dumps(file).encode())
    assert len(cast.party) == 4


def test_an_undo_brings_back_no_namesake(cast):
    removed = cast.gm.do("remove", who=cast.party[0].key)
    second = cast.gm.do("add_character", name="MIRA")
    with pytest.raises(Refusal, match=r"cannot be undone now\. There is already a Mira in the party"):
        cast.gm.do("undo", seq=removed.seq)
    cast.gm.do("rename", who=second.changed[0], name="Odo")
    cast.gm.do("undo", seq=removed.seq)
    assert Restored(export(cast.gm)).table.records == cast.table.records


@pytest.mark.parametrize(
    ("kind", "add", "take_away"),
    [
        (Character, lambda cast, n: ("add_foe", {"name": f"Rat {n}"}), lambda key: ("remove", {"who": key})),
        (
            SavedFoe,
            lambda cast, n: ("save_foe", {"who": cast.gm.do("add_foe", name=f"Rat {n}").changed[0]}),
            lambda key: ("discard", {"saved": key}),
        ),
    ],
)
def test_a_full_table_refuses_a_command_and_an_undo_alike(cast, monkeypatch, kind, add, take_away):
    def do(command):
        return cast.gm.do(command[0], **command[1])

    removed = do(take_away(next(reversed(list(cast.table.all(kind)))).key))
    monkeypatch.setattr(kind, "most", len(cast.table.all(kind)) + 1)
    do(add(cast, 0))
    for command in (add(cast, 1), ("undo", {"seq": removed.seq})):
        with pytest.raises(Refusal, match=f"A campaign holds at most {kind.most} {kind.plural}"):
            do(command)


def test_bonds_have_a_limit_and_a_file_cannot_pass_it(cast, monkeypatch):
    for terms in ("Ring the bell", "Mend the net"):
        cast.gm.do("make_pact", bound=[cast.party[0].key], terms=terms, god="The Tide")
    monkeypatch.setattr(Bond, "most", 1)
    with pytest.raises(Refusal, match="at most 1 Bonds"):
        cast.gm.do("make_pact", bound=[cast.party[0].key], terms="A third", god="The Tide")
    assert "at most 1 Bonds" in reports(export(cast.gm))[-1]["error"]


def test_a_campaign_past_a_bound_opens_plays_on_and_gets_no_worse(cast):
    overgrown(cast)
    key = cast.party[0].key
    assert store.load(cast.campaign.id, cast.book).get(key).sheet.conditions == CONDITIONS
    cast.gm.do("undo", seq=cast.gm.do("hit", targets=[key], amount=9, direct=True).seq)
    with pytest.raises(Refusal, match="conditions"):
        cast.gm.do("condition", who=key, name="Restrained")
    cast.gm.do("rename", who=cast.party[3].key, name="Fen")


def test_the_gm_is_shown_what_is_past_a_bound_and_can_cut_it_to_fit(cast):
    player = cast.player
    overgrown(cast)
    assert "past a limit" not in player.page()
    for fault in ("Mira cannot have more than 12 conditions", "A second Mira becomes Mira 2"):
        assert fault in cast.gm.page()
    assert cast.gm.post("over-limits").status_code == 302
    assert [len(condition) for condition in cast.party[0].sheet.conditions] == [60] * 12
    assert cast.party[3].name == "Mira 2"
    assert "past a limit" not in cast.gm.page()
    assert Campaign.objects.get().format == FORMAT


def test_its_export_restores_in_either_format_cut_to_fit(cast):
    overgrown(cast)
    file = export(cast.gm)
    for restored in (Restored(file), Restored(as_format_1(file))):
        assert [hero.name for hero in restored.party if "Mira" in hero.name] == ["Mira", "Mira 2"]
        assert len(restored.party[0].sheet.conditions) == 12
        assert CONDITIONS[-1].encode() in export(restored.gm)
    assert cast.party[0].sheet.conditions == CONDITIONS


def as_format_1(file):
    """Without the last entry, in which export cut it to fit."""
    document = in_wholes(file)
    return json.dumps(
        document | {"format": 1, "entries": document["entries"] - 1, "log": document["log"][:-1]}
    ).encode()


def test_a_moved_characters_ids_clash_with_none_that_the_new_log_makes(cast_for):
    old, new = cast_for("thresholds"), cast_for("thresholds")
    key, plate = old.party[0].key, {"major": 9, "severe": 20, "score": 4}
    old.gm.do("rename", who=key, name="Odo")
    old.gm.do("add_armor", who=key, armor=plate | {"name": "Old plate"})
    old.gm.do("add_feature", who=key, feature={"name": "Old knack"})
    bring(new.gm, old.gm.get(f"export/{key}.json").content)
    odo = new.named("Odo").key
    new.gm.do("add_armor", who=odo, armor=plate | {"name": "New plate"})
    new.gm.do("add_feature", who=odo, feature={"name": "New knack"})
    new.gm.do("mark", targets=[odo], track="slots")
    sheet = new.named("Odo").sheet
    assert [(armor.name, armor.marked) for armor in sheet.armors[-2:]] == [("Old plate", 0), ("New plate", 1)]
    assert len({feature.id for feature in sheet.features}) == len(sheet.features)
