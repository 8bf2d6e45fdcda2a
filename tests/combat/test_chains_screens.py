"""Chains through pages, pushes and panels."""

from pathlib import Path

import pytest
from django.conf import settings

from combat.rules.refusal import Refusal


@pytest.fixture
def cast(cast_for):
    return cast_for("chains")


def panels_of(person, cast):
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    found = [path for book in ("chains", "shared", "spirit") for path in (folder / book).rglob("*.html")]
    names = {path.stem for path in found if {"panels", "gm"} & set(path.relative_to(folder).parts)}
    keys = ["", *(f"/{cast.named(name).key}" for name in ("Odile", "Hob", "Brine Knight", "Tallow Widow"))]
    return [person.get(f"panel/{name}{key}") for name in sorted(names) for key in keys]


def test_pushes_keep_every_screen_equal_to_a_fresh_page(cast):
    watchers = [person.watch() for person in (cast.player, cast.other, cast.gm)]
    odile = cast.player.key

    def do(person, command, **args):
        entry = person.do(command, **args)
        for watcher in watchers:
            watcher.assert_current()
        return entry

    hit = do(cast.gm, "hit", targets=[odile], amount=2, type="salt")
    assert "Breaks, and leaves an injury of 1 link" in watchers[0].mirror.text
    do(cast.player, "answer", who=odile, prompt=hit.seq, truth=3)
    assert "1 broken · 1 injury" in watchers[1].mirror.text
    do(cast.other, "recover", who=odile, chain=4)
    assert "An injury has mended" in watchers[0].mirror.text
    do(cast.player, "close_injury", who=odile, chain=4, scar=True, description="<b>White</b> knuckles")
    assert "<b>White</b> knuckles" in watchers[0].mirror.text
    peril = do(cast.gm, "peril", targets=[odile], name="fear")
    do(cast.player, "face", who=odile, prompt=peril.seq, pool=2, dice="6 6")
    do(cast.gm, "set_by_hand", who=odile, strain={"1": 4, "2": 5})
    assert "No unbroken truth:  Odile" in watchers[2].mirror.text
    death = do(cast.gm, "declare_death", who=odile)
    do(cast.gm, "undo", seq=death.seq)
    assert cast.named("Odile").status == "conscious"


def test_the_gm_undoes_a_hit_and_its_answer_together(cast):
    odile, before = cast.player.key, cast.named("Odile")
    hit = cast.gm.do("hit", targets=[odile], amount=9, type="hack")
    answer = cast.player.do("answer", who=odile, prompt=hit.seq, truth=1)
    with pytest.raises(Refusal, match="no longer waiting"):
        cast.gm.do("answer", who=odile, prompt=hit.seq, truth=2)
    undo = cast.gm.do("undo", seq=hit.seq)
    assert answer.seq in undo.undoes
    assert undo.lines[0].text == "has that undone: Keeper of the causeway strain 4 → 0, loses Hack."
    assert cast.named("Odile") == before


def test_a_foes_peril_reaches_the_player_without_its_dice(cast):
    watcher, knight = cast.player.watch(), cast.named("Brine Knight").key
    cast.gm.do("check", who=knight, pool=3, peril="fear", against=cast.player.key, dice="6 2 1")
    assert "is beset by fear: the foe rolls a Triumph." in watcher.mirror.text
    assert "3d6" not in "".join(watcher.received)


def test_removing_a_source_leaves_its_namesake(cast):
    cast.gm.do("add_character", name="Ash", truths={"1": "Oath"}, resist=["burn"], vulnerable=["burn"])
    cast.gm.do("remove_source", who=cast.named("Ash").key, name="Nature", against="burn", effect="vulnerable")
    assert cast.named("Ash").sheet.defences == ["Resistant to burn"]


def test_players_learn_nothing_of_a_foes_sheet_and_every_panel_answers(cast):
    watcher, knight = cast.player.watch(), cast.named("Brine Knight")
    hit = cast.player.do("hit", targets=[knight.key], amount=7, type="shock", by=cast.player.key)
    with pytest.raises(Refusal, match="Only the GM"):
        cast.player.do("answer", who=knight.key, prompt=hit.seq, truth=1)
    assert {panel.status_code for panel in panels_of(cast.gm, cast)} == {200, 404}
    cast.gm.do("answer", who=knight.key, prompt=hit.seq, truth=1)
    cast.gm.do("recover", who=knight.key, chain=4, amount=8)
    cast.gm.do("add_source", who=knight.key, name="Cracked visor", against="pierce", effect="vulnerable")
    cast.gm.do("check", who=knight.key, pool=2, truth=2)
    cast.gm.do("set_by_hand", who=knight.key, strain={"2": 3, "3": 3})

    panels = panels_of(cast.player, cast)
    assert {panel.status_code for panel in panels} == {200, 404}
    seen = "".join([*watcher.received, cast.player.page("log"), *(p.content.decode() for p in panels)])
    assert "feels the blow" in seen
    secrets = [one.name for one in (*knight.sheet.truths, *knight.sheet.sources)]
    for secret in (*secrets, "Cracked visor", "7 shock", "Tallow Widow", "no unbroken truth"):
        assert secret not in seen


def test_a_hit_on_someone_else_is_a_small_push(cast):
    watcher = cast.other.watch()
    hit = cast.gm.do("hit", targets=[cast.player.key], amount=2, type="cut")
    cast.player.do("answer", who=cast.player.key, prompt=hit.seq, truth=1)
    assert max(len(push.encode()) for push in watcher.received[-2:]) < 600


def test_only_the_gms_buttons_count_an_opponents_weakness(cast):
    odile, knight = cast.player.key, cast.named("Brine Knight").key
    cast.gm.do("add_source", who=knight, name="Coward", against="fear", effect="ruinous")
    asked = f"panel/check/{odile}?peril=&peril=Fear&against={knight}"
    assert "no roll" in cast.gm.page(asked)
    assert "no roll" not in cast.player.page(asked)
