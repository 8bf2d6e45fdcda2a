"""Hell's Gate in the field and at the marshal's desk."""

from playwright.sync_api import expect

from tests.support.browser import Screens, button, card, choose, live, tap
from tests.support.server import Server


def shout(phone, text):
    phone.get_by_label("The call, as shouted").fill(text)
    tap(phone, "Take it")


def test_a_fighters_long_day_a_pull_and_its_release(screens):
    gm = screens.desk("hellsgate")
    tamsin, ide = screens.phone("Tamsin"), screens.phone("Sister Ide")
    gauge = tamsin.locator(".gauge")

    tap(tamsin, "4", "Take it")
    expect(gauge).to_contain_text("Say “Reduced”")
    tap(tamsin, *["Again: 4 basic"] * 19)
    expect(card(gm, "Tamsin")).to_contain_text("13 / 33")
    for text, then in (("27 Holy Rending", "−1 / 33"), ("Two basic", "−3 / 33")):
        shout(tamsin, text)
        expect(gauge).to_contain_text(f"{then}Dying")
    tap(gm, "Tamsin", "4", "0", "Send")
    expect(gauge).to_contain_text("−43 / 33Dead")

    tap(gm, "Debriefing")
    expect(gm.locator("#panel li")).to_contain_text(["Tamsin"])
    tap(gm, "Hold the debriefing")
    expect(tamsin.locator(".sheet")).to_contain_text("10 days left")

    tap(gm, "Open a Gate for Tamsin")
    expect(gm.locator("#panel")).to_contain_text("Wren is Bound to Garguth")
    gm.get_by_role("radio", name="Sister Ide (Garguth)").check()
    tap(gm, "Cast the Gate")
    expect(gm.locator("#gates")).to_contain_text("The odds are ideal")
    expect(ide.locator(".ten-counts li")).to_have_count(3)
    choose(gm, "Through, to Garguth")
    expect(ide.locator(".gate")).to_contain_text("Before Garguth")
    expect(ide.locator(".ten-counts")).to_be_in_viewport(ratio=1)
    expect(button(gm, "Who enters")).to_be_in_viewport(ratio=1)
    gm.get_by_label("The terms, if any").fill("Bury the nine in the fen")
    tap(gm, "Terms agreed")

    expect(tamsin.locator(".prompt")).to_contain_text("Bury the nine in the fen")
    choose(tamsin, "Accept the terms")
    expect(gauge).to_contain_text("33 / 33")
    expect(tamsin.locator("#byline")).to_contain_text("1 soul mark")
    for phone in (tamsin, ide):
        expect(phone.locator(".sheet .bond")).to_contain_text("Bound to Garguth Bury the nine in the fen")

    expect(card(gm, "Sister Ide")).to_contain_text("Bound")

    tap(ide, "Bond: Bound to Garguth", "Release, as Sister Ide")
    tap(gm, "Answer for Garguth", "Release, as Garguth")
    for phone in (tamsin, ide):
        expect(phone.locator(".sheet .bond")).to_have_count(0)


def test_whoever_draws_a_card_is_shown_it(screens):
    screens.desk("hellsgate")
    aldous, keys = screens.phone("Aldous"), screens.gm.keys()
    with screens.gm.connect() as wire:
        opened = wire.do("open_gate", who=keys["Aldous"], cleric=keys["Corwin"], target=keys["Corwin"])
        gate = f"gate-{opened['seq']}"
        wire.do("step_through", gate=gate)
        wire.do("address", gate=gate, avatar="Garguth")
        wire.do("gate_outcome", gate=gate, outcome="terms", terms="Mend the ford")
        wire.do("answer_terms", gate=gate, accept=True)
        wire.do("draw_card", gate=gate, card="red")
    expect(aldous.locator("#toast")).to_contain_text("Aldous draws a red card")


def test_calls_queue_with_no_signal_and_the_count_survives_a_restart(browser, tmp_path):
    with Server(tmp_path) as server, Screens(browser, server) as screens:
        gm = screens.desk("hellsgate")
        tamsin = screens.phone("Tamsin")
        with screens.gm.connect() as wire:
            wire.do("set_switches", switches={"ten_count_seconds": 3})

        tamsin.context.set_offline(True)
        expect(tamsin.locator("#link")).to_have_text("Reconnecting")
        tap(tamsin, "4", "0", "Take it")
        tap(gm, "Debriefing")
        expect(gm.locator("#panel")).to_contain_text("No signal from 1 phone")
        tap(gm, "Hold the debriefing")
        expect(gm.locator("#log")).to_contain_text("Debriefing.")
        tap(tamsin, "9", "Take it", "Again: 9 basic")
        tamsin.context.set_offline(False)
        expect(gm.locator(".dispute")).to_contain_text("40 basic, 9 basic, 9 basic")
        expect(button(gm, "Accept Tamsin is in True Death")).to_be_visible()
        tap(gm, "Set aside Tamsin is at 15 HP")
        expect(live(tamsin).locator(".gauge")).to_contain_text("15 / 33")

        gm.get_by_label("Search the roster").fill("tams")
        expect(button(gm, "Corwin")).to_be_hidden()
        shout(tamsin, "forty pummel")
        expect(tamsin.locator("#log")).to_contain_text("is Unconscious")
        server.kill()
        tamsin.close()
        server.start()
        expect(card(gm, "Tamsin")).to_contain_text("1 / 33")
