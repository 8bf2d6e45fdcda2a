"""The dashboard stays still under the GM's hand, and its forms send what they show."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, card, choose, reach_for, tap


def test_no_card_moves_when_players_answer(screens):
    gm, mira = screens.desk(), screens.phone("Mira")
    top = card(gm, "Mira").bounding_box()["y"]
    reach_for(gm, "Mira", "Fen", "8", "Send")
    expect(gm.locator("#summary")).to_contain_text("Still choosing")
    assert card(gm, "Mira").bounding_box()["y"] == top

    below = card(gm, "Fen").bounding_box()
    choose(mira, "Use armor")
    expect(card(gm, "Mira")).to_contain_text("5 of 6 left")
    assert card(gm, "Fen").bounding_box() == below
    reach_for(gm, "1")
    assert card(gm, "Fen").bounding_box() == below


def test_on_a_phone_the_keypad_shows_the_defences_and_can_be_put_away(screens):
    gm = screens.desk(device=PHONE)
    tap(gm, "Mira")
    keypad, name = gm.locator("#entry"), button(gm, "Mira").bounding_box()
    expect(keypad).to_contain_text("Evasion 11 · 7 / 14")
    assert 0 <= name["y"] < name["y"] + name["height"] <= keypad.bounding_box()["y"]
    tap(gm, "Put the keypad away")
    expect(keypad).to_be_hidden()


def test_chains_keeps_the_damage_type_for_the_next_hit(screens):
    gm = screens.desk("chains")
    gm.get_by_label("Pierce", exact=True).check()
    tap(gm, "Odile", "1", "Send", "Corvin", "2", "Send")
    expect(card(gm, "Corvin")).to_contain_text("Choosing: 2 pierce")


def test_a_state_set_by_hand_is_not_sent_again_once_it_has_passed(screens):
    gm = screens.desk("pressure")
    panel, mira = gm.locator("#panel"), card(gm, "Mira")
    tap(gm, "Open Mira", "Edit")
    panel.get_by_text("Set by hand").click()
    panel.get_by_label("State").select_option("unconscious")
    tap(panel, "Set")
    expect(panel.get_by_label("HP marked")).to_have_value("6")
    with screens.gm.connect() as wire:
        wire.do("clear", targets=[screens.gm.keys()["Mira"]], amount=2)
    expect(panel.get_by_label("HP marked")).to_have_value("4")
    panel.get_by_label("Hope", exact=True).fill("5")
    tap(panel, "Set")
    expect(mira).to_contain_text("5 held")
    expect(mira).to_have_attribute("data-status", "conscious")

    panel.get_by_text("Set the highest wound").click()
    tap(panel, "Major")
    expect(mira).to_contain_text("Highest wound: Major")


def test_a_number_that_is_deleted_is_taken_off_the_sheet(screens):
    gm = screens.desk("pressure")
    panel = gm.locator("#panel")
    tap(gm, "Open Bog Troll")
    panel.get_by_text("Edit the numbers").click()
    panel.get_by_label("Severe threshold").fill("")
    panel.get_by_label("Damage", exact=True).fill("")
    tap(panel, "Save")
    expect(card(gm, "Bog Troll")).not_to_contain_text("/")
    expect(card(gm, "Bog Troll")).not_to_contain_text("Attack")

    tap(gm, "Close", "Open Mira", "Edit")
    panel.get_by_text("Change Riding jack").click()
    panel.get_by_label("Base Severe").first.fill("")
    tap(panel, "Save the armor")
    expect(panel.locator(".box small").first).not_to_contain_text("13")
