"""axe-core finds nothing, in either theme, and nothing is cut or broken on a small phone or at 200% text."""

import re

import pytest

from combat.rules.registry import RULEBOOKS
from tests.support.axe import faults
from tests.support.browser import DESK, PHONE, SHOW, tap
from tests.support.landings import unlike_drawings

SMALL = PHONE | {"viewport": {"width": 320, "height": 640}, "is_mobile": False}


def buttons_and_states(role, name, html):
    found = ["", *re.findall(r'data-(?:do|status)="\w+', html)]
    return {(name, role if name == "screen" else "", trait) for trait in found}


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_screen_prompt_and_panel(screens, rulebook):
    pages = {"gm": screens.desk(rulebook, SMALL)}
    pages["player"] = screens.phone(next(iter(screens.gm.keys())), SMALL)
    pages["gm"].get_by_text("1 of 1 phone").wait_for()
    found = {}
    for role, name, html in unlike_drawings(rulebook, buttons_and_states):
        pages[role].evaluate(SHOW, [name, html])
        within = "html" if name == "screen" else "#panel"
        found |= dict.fromkeys(faults(pages[role], within), f"{role} {name}")
    assert found == {}


def test_every_other_page(screens):
    gm = screens.desk()
    found = dict.fromkeys(faults(gm), "desk")
    for button in ("Invite", "Search the log"):
        with gm.expect_response(lambda response: response.request.resource_type == "fetch"):
            tap(gm, button)
        gm.locator("#panel h2").wait_for()
        found |= dict.fromkeys(faults(gm, "#panel"), button)
        tap(gm, "Close")
    for role in ("display", "stream"):
        found |= dict.fromkeys(faults(screens.open(screens.gm.display_link(role), DESK)), role)
    home, page = screens.gm.home, screens.open(screens.server.printed("Host"), SMALL)
    manage = page.get_by_role("link", name="Manage").first.get_attribute("href")
    move = re.search(r"/move/[\w-]+", screens.gm.post(f"{home}move").text)[0]
    page.goto(screens.server.named_url + screens.gm.link("k"))
    seated = [home + name for name in ("recap", "import", "paper")]
    for path in ["/", "/host/", manage, screens.gm.link("join"), move, "/nothing", *seated]:
        page.goto(screens.server.named_url + path)
        found |= dict.fromkeys(faults(page), path)
    assert found == {}
