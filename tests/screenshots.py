"""`python -m tests.screenshots` plays each sample campaign a little, and saves the docs' pictures."""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Screens, launch, tap
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
TALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 800}}
FRAME = """<body style="margin:0;padding:16px;display:flex;gap:16px;background:#0b0a0d">{}</body>"""
PICTURE = """<img src="data:image/png;base64,{}" style="border-radius:16px;outline:1px solid #36313f">"""


def side_by_side(browser, name, gm, phone):
    gm.mouse.move(0, 0)
    gm.wait_for_timeout(800)
    pictures = [PICTURE.format(b64encode(page.screenshot()).decode()) for page in (gm, phone)]
    sheet = browser.new_page(viewport={"width": 1360 + 375 + 48, "height": 832})
    sheet.set_content(FRAME.format("".join(pictures)))
    sheet.screenshot(path=IMAGES / f"{name}.png")


def table(screens):
    gm, mira = screens.desk(), screens.phone("Mira", TALL_PHONE)
    screens.phone("Fen")
    with screens.gm.connect() as wire:
        for name in ("Quill", "Aldous"):
            wire.do("add_character", name=name, hp=5, armor={"major": 6, "severe": 13, "score": 3})
        keys = screens.gm.keys()
        wire.do("declare_death", who=keys["Aldous"])
        fell = wire.do("mark", targets=[keys["Ysolde"]], track="hp", amount=5)["seq"]
        wire.do("death_move", who=keys["Ysolde"], prompt=fell, move="avoid", dice="8")
        wire.do("hit", targets=[keys["Bog Troll"]], amount=17)
        wire.do("stress", targets=[keys["Mira"]], amount=2)
        wire.do("hit", targets=[keys["Mira"]], amount=15, by=keys["Bog Troll"])
    tap(gm, "Brannoch", "1", "1")
    return gm, mira


def chains(screens):
    gm = screens.desk("chains")
    first = next(iter(screens.gm.keys()))
    phone = screens.phone(first, TALL_PHONE)
    tap(gm, first, "3", "Send")
    return gm, phone


def hellsgate(screens):
    gm, phone = screens.desk("hellsgate"), screens.phone("Tamsin", TALL_PHONE)
    tap(phone, "4", "Take it")
    return gm, phone


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for scene in (table, chains, hellsgate):
            with Screens(browser, server) as screens:
                side_by_side(browser, scene.__name__, *scene(screens))
