"""A long log, made quickly: one real round of hits and healing, stored again and again."""

import time

from msgspec.structs import replace

from combat.history import store
from combat.history.entries import written
from combat.live.state import chance, load_scene
from combat.rules.turn import GM


def lengthen(campaign, keys, entries):
    """Add entries until there are about this many, spread over evenings of 500, a week apart."""
    scene = load_scene(campaign)
    table, round_ = scene.table, []
    steps = [("hit", {"targets": [key], "amount": 3, "direct": True}) for key in keys]
    for name, args in [*steps, ("clear", {"targets": keys, "amount": 12})]:
        turn = scene.book.play(table, GM, scene.book.command(name, args), seq=0, now=0, chance=chance)
        table = turn.table
        round_.append(written(campaign, turn, command="", name=name, seat=""))
    count, now = (entries - scene.seq) // len(round_) * len(round_), time.time()
    writes = []
    for number in range(count):
        write, seq, ago = round_[number % len(round_)], scene.seq + 1 + number, count - number
        at = now - ago * 20 - ago // 500 * 7 * 86400
        writes.append(replace(write, entry=replace(write.entry, seq=seq, command=f"old{seq}", at=at)))
    for start in range(0, count, 20_000):
        store.commit(writes[start : start + 20_000])
