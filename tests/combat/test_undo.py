import pytest

from combat.history.undo import Entangled
from combat.models import LogEntry
from combat.rules.refusal import Refusal


def hit(by, key, amount=15, **args):
    return by.do("hit", targets=[key], amount=amount, **args)


def test_the_gm_takes_a_hit_and_its_answer_back_together(cast):
    mira, before = cast.player, cast.table.records
    dealt = hit(cast.gm, mira.key)
    answered = mira.do("answer", who=mira.key, prompt=dealt.seq, slots=1)
    undo = cast.gm.do("undo", seq=dealt.seq)
    assert set(undo.undoes) == {dealt.seq, answered.seq}
    assert cast.table.records == before


def test_a_players_undo_reopens_the_prompt(cast):
    mira = cast.player
    dealt = hit(cast.gm, mira.key)
    mira.do("undo", seq=mira.do("answer", who=mira.key, prompt=dealt.seq, slots=0).seq)
    assert (cast.named("Mira").sheet.prompt, cast.named("Mira").sheet.hp_marked) == ("armor", 0)
    with pytest.raises(Refusal, match="not yours"):
        mira.do("undo", seq=dealt.seq)


def test_a_players_undo_never_removes_someone_elses_hit(cast):
    mira = cast.player
    answered = mira.do("answer", who=mira.key, prompt=hit(cast.gm, mira.key).seq, slots=0)
    hit(cast.gm, mira.key, 3)
    with pytest.raises(Refusal, match="Ask the GM"):
        mira.do("undo", seq=answered.seq)


def test_a_player_undoes_only_their_last_action_and_no_roll_or_death(cast):
    mira = cast.player
    healed = mira.do("clear", targets=[cast.named("Fen").key])
    rolled = mira.do("roll", who=mira.key)
    with pytest.raises(Refusal, match="only your last"):
        mira.do("undo", seq=healed.seq)
    with pytest.raises(Refusal, match="Only the GM can undo a roll"):
        mira.do("undo", seq=rolled.seq)
    fell = mira.do("mark", targets=[mira.key], track="hp", amount=6)
    died = mira.do("death_move", who=mira.key, prompt=fell.seq, move="risk", dice="1 2")
    with pytest.raises(Refusal, match="Only the GM"):
        mira.do("undo", seq=died.seq)
    cast.gm.do("undo", seq=died.seq)
    assert cast.named("Mira").sheet.prompt == "death_move"


def test_later_changes_are_named_and_go_only_if_the_gm_agrees(cast):
    mira, fen, before = cast.named("Mira").key, cast.named("Fen").key, cast.table.records
    first = hit(cast.gm, mira, direct=True)
    cast.gm.do("stress", targets=[mira, fen])
    cast.gm.do("hope", who=fen, change=1)
    cast.gm.do("fear", change=1)
    with pytest.raises(Entangled, match=r"2 later changes.*Fen gains 1 Hope") as asked:
        cast.gm.do("undo", seq=first.seq)
    unseen = cast.gm.do("hope", who=mira, change=1)
    with pytest.raises(Entangled, match="3 later changes"):
        cast.gm.do("undo", seq=first.seq, through=asked.value.arguments.through)
    cast.gm.do("undo", seq=first.seq, through=unseen.seq)
    assert cast.table.records == before | {"fear": cast.table.get("fear")}
    assert cast.table.get("fear").held == 5


def test_undoing_one_answer_to_a_group_hit_asks_that_player_again(cast):
    mira, other = cast.player, cast.other
    dealt = cast.gm.do("hit", targets=[mira.key, other.key], amount=8)
    own = mira.do("answer", who=mira.key, prompt=dealt.seq, slots=1)
    other.do("answer", who=other.key, prompt=dealt.seq, slots=1)
    answered = cast.table.get(other.key)
    assert cast.gm.do("undo", seq=own.seq).undoes == (own.seq,)
    assert cast.table.get(other.key) == answered
    assert "Mira has that undone: is asked again, HP marked 1 → 0" in mira.watch().mirror.page.text
    mira.do("answer", who=mira.key, prompt=dealt.seq, slots=0)
    assert len(cast.gm.do("undo", seq=dealt.seq).undoes) == 3


def test_undo_walks_back_and_can_be_redone(cast):
    key, states, entries = cast.named("Mira").key, [], []
    for _ in range(3):
        states.append(cast.table.records)
        entries.append(cast.gm.do("stress", targets=[key]))
    for entry, state in zip(entries[::-1], states[::-1], strict=True):
        undo = cast.gm.do("undo", seq=entry.seq)
        assert cast.table.records == state
    with pytest.raises(Refusal, match="already"):
        cast.gm.do("undo", seq=entries[0].seq)
    cast.gm.do("undo", seq=undo.seq)
    assert cast.table.records == states[1]
    cast.gm.do("undo", seq=entries[0].seq)
    assert cast.table.records == states[0]


def test_undoing_a_rest_takes_its_moves(cast):
    called = cast.gm.do("rest", kind="long")
    cast.player.do("rest_move", who=cast.player.key, move="prepare")
    with pytest.raises(Entangled, match="prepares"):
        cast.gm.do("undo", seq=called.seq)


def test_a_removed_character_comes_back_to_their_player_but_seats_never_do(cast):
    watcher = cast.player.watch()
    cast.gm.do("undo", seq=cast.gm.do("remove", who=cast.player.key).seq)
    watcher.assert_current()
    assert "6 of 6 left" in watcher.mirror.page.find(id="sheets").text
    cast.gm.post(f"people/remove/{cast.player.seat.id}")
    with pytest.raises(Refusal, match="cannot be undone"):
        cast.gm.do("undo", seq=LogEntry.objects.latest("seq").seq)


def test_the_log_on_a_screen_follows_a_foe_off_the_table_and_back(cast):
    watchers, troll = [cast.gm.watch(), cast.player.watch()], cast.named("Bog Troll").key
    cast.gm.do("condition", who=troll, name="Restrained")
    removed = cast.gm.do("remove", who=troll)
    for watcher in watchers:
        watcher.assert_current()
    cast.gm.do("undo", seq=removed.seq)
    for watcher in watchers:
        watcher.assert_current()
