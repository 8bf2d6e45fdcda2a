"""`python -m tests.screenshots` plays each sample campaign a little, and saves the docs' pictures."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Screens, card, choose, launch, live, tap
from tests.support.full_table import LAPTOP
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 680}}
GAP = 12


def save(name, *pages):
    """Side by side, in 256 colours."""
    pages[0].mouse.move(0, 0)
    pages[0].wait_for_timeout(1500)
    shots = [Image.open(BytesIO(page.screenshot(animations="disabled"))) for page in pages]
    size = GAP + sum(shot.width + GAP for shot in shots), shots[0].height + 2 * GAP
    sheet, left = Image.new("RGB", size, "#36313f"), GAP
    for shot in shots:
        sheet.paste(shot, (left, GAP))
        left += shot.width + GAP
    few = sheet.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    few.save(IMAGES / f"{name}.png", optimize=True)


def do(wire, command, /, **args):
    answer = wire.do(command, **args)
    assert "error" not in answer, answer
    return answer["seq"]


def table(screens):
    gm = screens.desk(device=LAPTOP)
    with screens.gm.connect() as wire:
        for name, hp in (("Quill", 5), ("Odo", 6)):
            do(wire, "add_character", name=name, hp=hp, armor={"major": 7, "severe": 15, "score": 4})
        stalker = {"hp": 4, "stress": 3, "major": 7, "severe": 14, "bonus": 2, "damage": "2d4+3"}
        do(wire, "add_foe", name="Reed Stalker", count=3, **stalker)
        keys = screens.gm.keys()
        mira, *_ = (screens.phone(name, SMALL_PHONE) for name in list(keys)[:6])
        fell = do(wire, "mark", targets=[keys["Ysolde"]], track="hp", amount=5)
        do(wire, "death_move", who=keys["Ysolde"], prompt=fell, move="avoid", dice="8")
        for name, hp in (("Brannoch", 2), ("Odo", 1), ("Bog Troll", 5), ("Reed Stalker 2", 3)):
            do(wire, "mark", targets=[keys[name]], track="hp", amount=hp)
        do(wire, "stress", targets=[keys["Mira"], keys["Quill"]], amount=2)
        do(wire, "condition", who=keys["Quill"], name="Restrained")
        do(wire, "hit", targets=[keys["Bell Warden"]], amount=17, by=keys["Brannoch"])
        do(wire, "hit", targets=[keys["Mira"]], amount=15, by=keys["Bog Troll"])
    tap(gm, "Bell Warden")
    choose(card(gm, "Bell Warden"), "Toll the deep")
    tap(gm, "Brannoch", "Quill")
    save("table", gm, mira)

    tv = screens.open(screens.gm.display_link(), {"viewport": {"width": 1280, "height": 720}})
    save("display", live(tv))


def chains(screens):
    gm, phone = screens.desk("chains", LAPTOP), screens.phone("Odile", SMALL_PHONE)
    with screens.gm.connect() as wire:
        keys = screens.gm.keys()
        for name in ("Corvin", "Sabeth", "Hob"):
            screens.phone(name)
        do(wire, "countdown", name="The tide turns", start=4)
        struck = do(wire, "hit", targets=[keys["Brine Knight"]], amount=3, type="shock", by=keys["Sabeth"])
        do(wire, "answer", who=keys["Brine Knight"], prompt=struck, truth=1)
        do(wire, "hit", targets=[keys["Odile"]], amount=3, type="salt", by=keys["Brine Knight"])
    save("chains", gm, phone)


def hellsgate(screens):
    gm, phone = screens.desk("hellsgate", LAPTOP), screens.phone("Tamsin", SMALL_PHONE)
    tap(phone, "4", "Take it")
    save("hellsgate", gm, phone)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for scene in (table, chains, hellsgate):
            with Screens(browser, server) as screens:
                scene(screens)
