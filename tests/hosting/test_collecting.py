"""A full collection waits for a lull, but not for ever."""

from types import SimpleNamespace

import pytest

from scathe import collecting
from scathe.collecting import CANNOT_WAIT, LOOK_EVERY_SECONDS, WORTH_A_LULL


@pytest.mark.parametrize(
    ("looks", "collections"),
    [
        ([(0, WORTH_A_LULL)], 0),
        ([(0, WORTH_A_LULL + 1), (0, 0)], 1),
        ([(0.5, WORTH_A_LULL + 1)] * 3, 0),
        ([(0.5, WORTH_A_LULL + 1), (0.01, 0)], 1),
        ([(1, CANNOT_WAIT), (1, 1), (1, 1)], 1),
        ([(1, -CANNOT_WAIT), (1, CANNOT_WAIT + 1)], 1),
    ],
)
def test_it_is_collected_in_a_lull_or_once_memory_has_grown_far(monkeypatch, looks, collections):
    """Each look is the share of a core that was used since the last, and the blocks that were added."""
    process, collected = SimpleNamespace(worked=0, blocks=5_000_000), []
    monkeypatch.setattr(collecting, "time", SimpleNamespace(process_time=lambda: process.worked))
    monkeypatch.setattr(collecting, "sys", SimpleNamespace(getallocatedblocks=lambda: process.blocks))
    monkeypatch.setattr(collecting, "gc", SimpleNamespace(collect=lambda: collected.append(True)))
    collector = collecting.Collector()
    for share, blocks in looks:
        process.worked += share * LOOK_EVERY_SECONDS
        process.blocks += blocks
        collector.look()
    assert len(collected) == collections
