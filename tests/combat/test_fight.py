"""A fight through the real write path: undo, restart, export, storage, and who plays a companion."""

import pytest

from combat.live.state import load_scene
from combat.models import Version
from combat.rules.refusal import Refusal
from tests.support.carrying import Restored, export


def toll(cast):
    warden = cast.named("Bell Warden")
    feature = next(own for own in warden.sheet.features if own.name == "Toll the deep")
    return cast.gm.do(
        "use", who=warden.key, feature=feature.id, targets=[hero.key for hero in cast.party[:3]]
    )


def sheets(cast):
    return [character.sheet for character in cast.table.characters], cast.table.get("fear")


def test_one_undo_takes_back_a_move_with_its_price_and_its_answers(cast):
    player, before = cast.player, sheets(cast)
    entry = toll(cast)
    player.do("react", who=player.key, prompt=entry.seq, outcome="fail")
    cast.gm.do("react_all")
    cast.gm.do("undo", seq=entry.seq)
    assert sheets(cast) == before
    assert not getattr(cast.table.get("spotlight"), "acted", ())


def test_the_spotlight_does_not_tie_one_foes_attack_to_the_next(cast):
    mira, brannoch, *_ = (hero.key for hero in cast.party)
    first = cast.gm.do("strike", by=cast.named("Bog Troll").key, targets=[mira], dice="19")
    cast.gm.do("strike", by=cast.named("Drowned").key, targets=[brannoch], dice="19")
    cast.gm.do("undo", seq=first.seq)
    assert [len(hero.sheet.waiting) for hero in cast.party[:2]] == [0, 1]


def test_a_fight_in_the_middle_survives_a_restart_and_an_export_and_a_move_stores_little(cast):
    cast.gm.do("hit", targets=[cast.named("Bell Warden").key], amount=20)
    cast.gm.do("help_ally", who=cast.party[0].key, ally=cast.party[1].key)
    entry = toll(cast)
    assert cast.table.get("offers").open
    assert load_scene(cast.campaign.id).table.records == cast.table.records
    assert Restored(export(cast.gm)).table.records == cast.table.records
    stored = Version.objects.filter(campaign=cast.campaign, seq=entry.seq).values_list("state", flat=True)
    assert sum(map(len, stored)) < 1000


def test_a_companion_is_played_by_whoever_plays_its_hero(cast):
    watcher = cast.player.watch()
    for hero, name in zip(cast.party, ("Pip", "Tug"), strict=False):
        cast.gm.do("add_companion", who=hero.key, name=name)
    pip, tug = cast.named("Pip").key, cast.named("Tug").key
    watcher.assert_current()
    assert "Tug" not in cast.stranger.get(cast.invitation).content.decode()
    cast.player.do("stress", targets=[pip])
    cast.other.do("stress", targets=[tug])
    with pytest.raises(Refusal, match="Only the GM or their player"):
        cast.player.do("stress", targets=[tug])
    assert load_scene(cast.campaign.id).seating.owner[pip] == cast.player.seat.id
