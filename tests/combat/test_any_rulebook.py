"""What must hold for every command of every rulebook, found by playing at random."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from combat.history import log, store
from combat.history.undo import Entangled
from combat.live import rooms, state
from combat.live.slices import Slices
from combat.models import LogEntry
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.screens import visibility
from combat.screens.pieces import Screens
from combat.screens.view import topics_changed
from tests.support.landings import drawings, landings, panels
from tests.support.mirror import Mirror
from tests.support.monkey import MARKUP, Monkey

every_rulebook = pytest.mark.parametrize("rulebook", RULEBOOKS)
NO_LOG = log.Page([], frozenset(), 0)


@every_rulebook
def test_for_every_command_and_audience_a_page_plus_its_pushes_is_a_fresh_page(rulebook):
    assert set(RULEBOOKS[rulebook].commands) - landings(rulebook).keys() == set()
    for before, after, turn, _ in landings(rulebook).values():
        screens, fresh = Screens(before), Screens(after)
        viewers = [before.viewer(seat) for seat in before.seating.roles]
        pages = {viewer: screens.screen(viewer, NO_LOG) for viewer in viewers}
        topics = topics_changed(before, after, turn.changes)
        swaps = asyncio.run(
            Slices().run(Screens(after, screens).redraw(topics, {*viewers, visibility.PARTY}))
        )
        for viewer, page in pages.items():
            pushed, expected = (
                "".join(swaps[v] for v in {viewer, viewer.shared}),
                fresh.screen(viewer, NO_LOG),
            )
            if pushed or page != expected:
                mirror = Mirror(page)
                mirror.apply(pushed)
                mirror.assert_equals(expected)


@every_rulebook
def test_every_panel_draws_in_every_state_and_markup_stays_text(rulebook):
    drawn = set()
    for _, name, html in drawings(rulebook):
        assert MARKUP not in html, name
        drawn.add(name)
    assert drawn >= {*panels(RULEBOOKS[rulebook], "gm"), *panels(RULEBOOKS[rulebook], "panels")}


@every_rulebook
def test_refusals_undo_and_storage(rulebook, cast_for, monkeypatch):
    class Table(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            monkeypatch.setattr(state, "chance", Random(1))
            self.cast = cast_for(rulebook)
            self.people = [self.cast.gm, self.cast.gm, self.cast.player]
            self.watchers = [person.watch() for person in (self.cast.gm, self.cast.player, self.cast.other)]
            self.history = []

        @rule(seed=st.integers())
        def play(self, seed):
            chance, scene = Random(seed), rooms.scene_for(self.cast.gm.seat)
            monkey, person = Monkey(chance), chance.choice(self.people)
            monkey.look(scene)
            for _ in range(10):
                name, args = monkey.command()
                with suppress(Refusal):
                    self.history.append((person.do(name, **args), scene.table.records))
                    return
                assert self.cast.table.records == scene.table.records

        @rule(back=st.integers(1, 4))
        def undo(self, back):
            if len(self.history) < back:
                return
            seq = self.history[-back][0].seq
            try:
                undo = self.cast.gm.do("undo", seq=seq)
            except Entangled as asked:
                undo = self.cast.gm.do("undo", seq=seq, through=asked.arguments.through)
            undone = [(entry, before) for entry, before in self.history if entry.seq in undo.undoes]
            restored = {key: before.get(key) for entry, before in undone[::-1] for key in entry.changed}
            # A record that only advises is left be if some other entry has changed it since.
            kept = [key for key in restored if not self.cast.book.kinds[key.partition("-")[0]].advisory]
            assert [self.cast.table.get(key) for key in kept] == [restored[key] for key in kept]
            self.history = [past for past in self.history if past not in undone]

        def teardown(self):
            cast = self.cast
            assert store.load(cast.campaign.id, cast.book).records == cast.table.records
            assert (
                LogEntry.objects.filter(campaign=cast.campaign).count() == rooms.scene_for(cast.gm.seat).seq
            )
            for watcher in self.watchers:
                watcher.assert_current()

    run_state_machine_as_test(Table, settings=settings(max_examples=6, stateful_step_count=40))
