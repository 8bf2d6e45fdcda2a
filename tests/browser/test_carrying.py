"""Export, restore, paper and tokens, from the screens."""

import re

import httpx
from playwright.sync_api import expect

from tests.support.browser import DESK, button, card, live, tap


def download(page, name):
    with page.expect_download() as saved:
        page.get_by_role("link", name=name).click()
    return saved.value.path()


def test_a_campaign_is_exported_and_restored_and_a_broken_file_is_explained(screens, server):
    gm = screens.desk()
    tap(gm, "Mira", "1", "5", "Send", "More", "Export and print")
    expect(card(gm, "Mira")).to_contain_text("Choosing")
    file = download(gm, "Export the whole campaign")

    host = screens.open(server.printed("Host"), DESK)
    chooser = host.get_by_label("An exported campaign")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file.read_bytes()[:-20]})
    tap(host, "Restore, with new links")
    expect(host.get_by_role("alert")).to_contain_text("cut short")
    chooser.set_input_files(file)
    tap(host, "Restore, with new links")
    expect(card(live(host), "Mira")).to_contain_text("Choosing")
    assert host.url != gm.url


def test_a_player_carries_a_character_to_another_table(screens):
    screens.desk()
    with screens.gm.connect() as wire:
        wire.do("rename", who=screens.gm.keys()["Fen"], name="Wren")
    old = screens.phone("Wren")
    tap(old, "Menu", "Export and print")
    file = download(old, "Export Wren")

    gm, new = screens.desk(), screens.phone("Mira")
    tap(new, "Menu", "Bring in a character’s file")
    new.get_by_label("The character’s file").set_input_files(file)
    tap(new, "Bring them in")
    expect(card(gm, "Wren")).to_contain_text("5 of 6 left")
    expect(new.locator(".sheet h2", has_text="Wren")).to_have_count(1)


def test_sheets_print_one_to_a_page_and_a_code_seats_a_phone(screens):
    gm = screens.desk()
    gm.goto(gm.url + "paper")
    assert len(re.findall(rb"/Type /Page\b", gm.pdf())) == 4
    phone = screens.open(gm.get_by_role("link", name="QR code to play Fen").get_attribute("href"))
    tap(phone, "Play Fen")
    expect(live(phone).locator(".sheet h2")).to_have_text("Fen")


def test_a_token_is_made_and_revoked(screens, server):
    gm = screens.desk()
    tap(gm, "More", "Bots and stream decks")
    gm.get_by_label("What is it for?").fill("Deck")
    tap(gm, "Make a token")
    headers = {"Authorization": f"Bearer {gm.get_by_label('The new token').input_value()}"}
    assert httpx.get(f"{server.url}/api/table", headers=headers, trust_env=False).status_code == 200
    tap(gm, "Revoke Deck")
    expect(button(gm, "Revoke Deck")).to_have_count(0)
    assert httpx.get(f"{server.url}/api/table", headers=headers, trust_env=False).status_code == 401
