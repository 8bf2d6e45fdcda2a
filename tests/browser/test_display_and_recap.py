"""A whole game night, on a dashboard, three phones and a TV."""

import re
from datetime import UTC, datetime, timedelta, timezone

from playwright.sync_api import expect

from tests.support.browser import card, choose, live, tap
from tests.support.full_table import fill

TV = {"viewport": {"width": 1280, "height": 720}}


def open_screen(screens, gm, name):
    tap(gm, "More")
    choose(gm.locator("#panel"), "Table display")
    tap(gm, f"Make a {name} link")
    return live(screens.open(gm.get_by_label(f"The {name} link").input_value(), TV))


def real_dice(where, faces):
    where.get_by_text("I rolled real dice").click()
    where.locator("[name=dice]").fill(faces)


def test_an_evening_from_the_ambush_to_the_recap(screens):
    gm = screens.desk()
    mira = screens.phone("Mira", timezone_id="Asia/Tokyo", locale="en-GB")
    brannoch, fen = screens.phone("Brannoch"), screens.phone("Fen")
    tv = open_screen(screens, gm, "TV")
    panel, moment = gm.locator("#panel"), tv.locator("#moment")

    # An encounter is prepared, and started with one tap.
    tap(gm, "Close", "Library", "Prepare an encounter")
    tap(gm, "Add Toll Bandit", "One more: Toll Bandit")
    expect(panel.locator("output")).to_have_text("2")
    panel.get_by_label("Name", exact=True).fill("Toll bridge")
    tap(gm, "Save encounter", "Start Toll bridge")
    for page in (mira, tv):
        expect(page.locator("#foes")).to_contain_text("Toll Bandit 2")

    # A bandit attacks with real dice, and Mira strikes back.
    tap(gm, "Toll Bandit 1")
    choose(card(gm, "Toll Bandit 1"), "Hook")
    tap(gm, "All parts")
    gm.locator("#entry").get_by_label("Real dice").fill("15 7")
    tap(gm, "Mira", "Send")
    expect(mira.locator(".prompt")).to_contain_text("Toll Bandit 1")
    choose(mira, "Use armor: take 1 HP")
    tap(mira, "Table")
    choose(mira.locator("#foes"), "Toll Bandit 1")
    tap(mira.locator("#panel"), "1", "3", "Deal it")
    tap(mira, "Sheet")
    expect(tv.locator("#foes li", has_text="Toll Bandit 1")).to_contain_text("Badly hurt")
    tap(gm, "Gain 1 Fear")
    expect(tv.locator("#pools")).to_contain_text("Fear 5")
    expect(tv.locator("#stage").get_by_text("takes a Severe hit")).to_be_visible()

    # An area hit prompts three phones, and one of them answers with a feature.
    tap(gm, "Mira", "Brannoch", "Fen", "2", "0", "Send")
    expect(gm.locator("#summary")).to_contain_text("Still choosing: Mira, Brannoch and Fen.")
    choose(mira, "Use armor: take 2 HP")
    expect(gm.locator("#summary")).to_contain_text("Still choosing: Brannoch and Fen.")
    choose(brannoch, "Use Grit: take 2 HP")
    choose(brannoch, "Use armor: take 1 HP")
    expect(card(gm, "Brannoch")).to_contain_text("6 of 7 left")
    choose(fen, "Take 3 HP")

    # Fen's death move takes over the TV.
    tap(gm, "Fen", "2", "0", "Send")
    choose(fen, "Take 3 HP")
    expect(moment).to_contain_text("marks their last Hit Point")
    real_dice(fen.locator(".prompt"), "3 9")
    choose(fen, "Risk It All")
    expect(moment).to_contain_text("Hope 3, Fear 9. They die.")
    expect(card(gm, "Fen")).to_contain_text("Dead")

    # The survivors rest.
    tap(gm, "Rest")
    choose(gm, "Long rest")
    choose(mira, "Tend wounds")
    expect(mira.locator(".sheet")).to_contain_text("1 move left")
    choose(mira, "Repair armor")
    expect(gm.locator("#summary")).to_contain_text("Moves left: Brannoch and Ysolde.")
    tap(gm, "Finish the rest")
    expect(mira.locator(".sheet")).not_to_contain_text("Long rest")

    tap(mira, "Menu")
    mira.get_by_role("link", name="Recap").click()
    expect(mira.get_by_role("img", name="A line of health")).to_be_visible()
    expect(mira.locator("tr", has_text="Mira").locator("td")).to_have_text(["6", "3", "6", "3", "2"])
    expect(mira.get_by_role("region", name="Closest calls")).to_contain_text("Mira was down to 3 of 6")
    expect(mira.locator("#memorial h3")).to_have_text("Fen")
    clock = mira.locator("[data-clock]").first
    began = datetime.fromtimestamp(int(clock.get_attribute("data-clock")), UTC)
    expect(clock).to_have_text(f"{began.astimezone(timezone(timedelta(hours=9))):%H:%M}")


def test_the_players_recap_prints_dark_on_white_and_on_one_page(screens):
    gm = screens.desk()
    keys = fill(screens.gm)
    with screens.gm.connect() as wire:
        wire.do("mark", targets=[keys["Mira"]], track="hp", amount=4)
        wire.do("declare_death", who=keys["Fen"])
    gm.goto(gm.url + "recap?players")
    gm.emulate_media(media="print")
    expect(gm.locator("h1")).to_have_css("color", "rgb(33, 28, 40)")
    expect(gm.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(gm.get_by_role("button")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", gm.pdf(format="Letter"))) == 1


def test_a_foe_attacks_with_one_tap_and_a_target(screens):
    gm = screens.desk()
    card(gm, "Bog Troll").locator("[data-aims]").click()
    tap(gm, "Mira")
    expect(gm.locator("#log > li").first).to_contain_text("against 11")
    expect(gm.locator("#log > li").first).to_contain_text("Bog Troll")


def test_the_tv_invites_fits_a_crowd_and_drops_a_moment_that_is_undone(screens):
    gm = screens.desk()
    stream = open_screen(screens, gm, "stream")
    tap(gm, "Close")
    tv = open_screen(screens, gm, "TV")
    choose(gm, "Show the invitation")
    expect(tv.locator(".qr")).to_be_visible()
    expect(stream.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    with screens.gm.connect() as wire:
        for number in range(12):
            wire.do("add_character", name=f"Pilgrim {number}")
        expect(tv.locator(".rows > li").last).to_contain_text("Pilgrim 11")
        for part in (tv.locator(".rows > li").last, tv.locator(".told"), tv.locator(".qr")):
            expect(part).to_be_in_viewport(ratio=0.99)
        wire.do("show_invitation", shown=False)
        expect(tv.locator(".qr")).to_have_count(0)

        death = wire.do("declare_death", who=screens.gm.keys()["Fen"])
        expect(stream.locator("#moment")).to_contain_text("Fen dies.")
        wire.do("undo", seq=death["seq"])
        expect(stream.locator("#log")).to_contain_text("has that undone")
        assert stream.locator("#moment").is_hidden()
