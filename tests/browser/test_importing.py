"""The import box in a real browser."""

import os

from playwright.sync_api import expect

from tests.support.browser import DESK, button, card, choose, live, tap
from tests.support.pdfs import pdf


def test_a_file_is_matched_imported_and_undone(screens):
    gm = screens.desk()
    tap(gm, "More")
    gm.get_by_role("link", name="Import").click()
    roster = "Name;Level;Vigueur\r\nMaëlle;2;9\r\nPip;3;40\r\n".encode("cp1252")
    gm.locator("[type=file]").set_input_files({"name": "party.csv", "mimeType": "text/csv", "buffer": roster})
    expect(gm.locator("#kinds")).to_contain_text("What is this list?")
    gm.get_by_label("Read Vigueur as").select_option("Hit Points")
    expect(gm.locator("#rejected")).to_contain_text("Row 3: Pip HP must be a whole number from 1 to 12.")
    button(gm, "Import 1 character").dblclick()
    gm.get_by_role("link", name="Go to the table").click()
    expect(card(live(gm), "Maëlle")).to_contain_text("9 of 9 left")
    expect(gm.locator("#log").get_by_text("Imported 1 character.")).to_have_count(1)
    button(gm.locator("#log"), "Undo").first.click()
    expect(card(gm, "Maëlle")).to_have_count(0)


def test_a_paste_reaches_the_table_through_the_library(screens):
    gm = screens.desk()
    tap(gm, "Library")
    gm.get_by_role("link", name="Import").click()
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"x" * 11_000_000}
    gm.locator("[type=file]").set_input_files(large)
    expect(gm.get_by_role("alert")).to_contain_text("larger than 10 MB")
    gm.get_by_label("Or paste").fill("nothing of use")
    tap(gm, "Review")
    expect(gm.get_by_role("alert")).to_contain_text("No table was found")
    gm.get_by_label("Or paste").fill("Name\tHP\nReed Stalker\t7")
    tap(gm, "Review")
    gm.get_by_label("Foes", exact=True).check()
    tap(gm, "Import 1 foe")
    gm.get_by_role("link", name="Go to the table").click()
    choose(live(gm), "Add foe")
    choose(gm, "Add Reed Stalker")
    expect(card(gm, "Reed Stalker")).to_contain_text("7 of 7 left")


def test_from_an_empty_campaign_through_a_book_to_a_started_encounter(screens, server):
    host = server.host()
    gm = live(screens.open(host.sit(host.post("/host/", {"name": "Bakery"})).link("k"), DESK))
    tap(gm, "Library")
    expect(gm.locator("#panel")).to_contain_text("daggerheart.com/srd")
    gm.get_by_role("link", name="Import", exact=True).click()
    assert gm.get_by_label("Or paste").evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 16
    gm.locator("[type=file]").set_input_files(
        {"name": "book.pdf", "mimeType": "application/pdf", "buffer": pdf()}
    )
    tap(gm, "Import all 13")
    gm.get_by_role("link", name="Prepare an encounter").click()
    tap(live(gm), "Add Kiln Hound", "Add Kiln Hound")
    gm.get_by_label("Find a foe").fill("tier 2 leader")
    expect(gm.locator("#choosing .entry")).to_have_count(1)
    tap(gm, "Add Warden of the Last Oven")
    expect(gm.locator("#planner footer")).to_contain_text("7 of 14 Battle Points")
    gm.locator("#planned").get_by_label("Name", exact=True).fill("The last oven")
    gm.get_by_label("How many are hidden: Kiln Hound").select_option("1 hidden")
    gm.locator("#planned").get_by_label("Place").select_option("The Bakehouse")
    gm.locator("#planned summary").click()
    gm.get_by_label("Countdown 1").fill("The fire spreads")
    gm.locator("#planned-0").get_by_label("From").fill("4")
    tap(gm, "Save encounter", "Open The last oven", "One more: Kiln Hound")
    expect(gm.locator("#planner footer")).to_contain_text("9 of 14 Battle Points")
    tap(gm, "Save encounter", "Start The last oven")
    for name in ("Kiln Hound 1", "Kiln Hound 2", "Warden of the Last Oven"):
        expect(button(gm, name)).to_be_visible()
    for words in ("lies in wait, hidden", "The Bakehouse", "The fire spreads counts down from 4"):
        expect(gm.locator("#log")).to_contain_text(words)


def test_an_entry_is_added_edited_and_brought_to_the_table(screens):
    gm = screens.desk()
    tap(gm, "Library")
    gm.get_by_text("Add an entry").click()
    gm.locator("#new-entry").get_by_label("Name").fill("Reed Stalker")
    tap(gm, "Add and edit")
    gm.locator("#panel").get_by_label("Hit Points").fill("7")
    tap(gm, "Save the numbers")
    expect(gm.locator("#log")).to_contain_text("In the library: Reed Stalker")
    tap(gm, "Done", "Add to the table")
    expect(card(gm, "Reed Stalker")).to_contain_text("7 of 7")


def test_review_never_sends_the_old_copy_of_a_mended_file(screens, tmp_path):
    gm = screens.desk()
    gm.goto(f"{gm.url}import")
    roster = tmp_path / "party.csv"
    roster.write_text("Name,Level,HP\nPip,1,40\n")
    gm.locator("[type=file]").set_input_files(roster)
    expect(gm.locator("#rejected")).to_be_visible()
    roster.write_text("Name,Level,HP\nPip,1,4\n")
    os.utime(roster, (0, 86400))
    tap(gm, "Review")
    expect(gm.get_by_role("alert")).to_contain_text("The file has changed since you chose it.")
    gm.locator("[type=file]").set_input_files(roster)
    expect(button(gm, "Import 1 character")).to_be_visible()
