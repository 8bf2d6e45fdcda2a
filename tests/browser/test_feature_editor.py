"""Typing a feature, and correcting what was read from it."""

from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.browser import tap

SPIT = "**Spend a Fear** to spit. "
SPIT += "They must pass an Agility Reaction Roll (12) or take 1d6 magic damage. <b>Ugh.</b>"


def make(page, name, text):
    panel = page.locator("#panel")
    panel.get_by_text("Make a feature").click()
    panel.locator("#add-feature").get_by_label("Name").fill(name)
    panel.get_by_label("Text, which Scathe reads").fill(text)
    tap(panel, "Add the feature", f"Change {name}")
    return panel


def test_the_gm_types_a_foes_move_and_corrects_it(screens):
    desk = screens.desk()
    tap(desk, "Open Bog Troll")
    panel = make(desk, "Spit", SPIT)
    expect(panel.locator("mark").first).to_have_text("Spend a Fear")
    expect(panel.get_by_text("<b>Ugh.</b>").first).to_be_visible()
    played = panel.get_by_role("status")
    expect(played).to_have_text("Scathe plays: Agility reaction (12), 1d6 magic, costs 1 Fear.")
    panel.get_by_label("Dice", exact=True).fill("plenty")
    tap(panel, "Save the move")
    expect(panel.get_by_role("alert")).to_contain_text("dice such as")
    panel.get_by_label("Dice", exact=True).fill("2d6 + 1")
    panel.get_by_label("Fear", exact=True).fill("")
    panel.get_by_label("A success takes").select_option("half")
    tap(panel, "Save the move")
    expect(played).to_have_text("As corrected: Agility reaction (12), 2d6+1 magic, half on a success.")
    assert faults(desk) == []
    tap(panel, "Drop the corrections, and read the text again")
    expect(played).to_contain_text("1d6 magic, costs 1 Fear")


def test_a_player_gives_a_feature_a_defence_by_hand(screens):
    screens.gm = screens.server.sample("thresholds")
    phone = screens.phone("Mira")
    tap(phone, "Features")
    tap(phone, "Add or change features")
    panel = make(phone, "Old coin", "It has stopped a blade before.")
    panel.get_by_text("Add a defence or a bonus").click()
    panel.get_by_label("What it does").select_option("subtract_die")
    panel.get_by_label("N", exact=True).fill("6")
    tap(panel, "Add it")
    expect(panel.get_by_role("status")).to_have_text("As corrected: A d6 less damage.")
