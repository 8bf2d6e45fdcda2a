"""The import box in a real browser."""

from playwright.sync_api import expect

from tests.support.browser import button, card, choose, live, tap


def test_a_file_is_matched_imported_and_undone(screens):
    gm = screens.desk()
    tap(gm, "More")
    gm.get_by_role("link", name="Import").click()
    roster = "Name;Level;Vigueur\r\nMaëlle;2;9\r\nPip;3;40\r\n".encode("cp1252")
    gm.locator("[type=file]").set_input_files({"name": "party.csv", "mimeType": "text/csv", "buffer": roster})
    expect(button(gm, "Import 2 characters")).to_be_visible()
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
