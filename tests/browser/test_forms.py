"""A form sends what it shows."""

from playwright.sync_api import expect

from tests.support.browser import DESK, button, card, live, tap


def test_an_edit_saved_with_enter_stays_and_the_next_save_keeps_it(screens):
    screens.desk()
    mira = screens.phone("Mira")
    tap(mira, "Edit")
    mira.get_by_text("Numbers, shield and resistances").click()
    numbers = mira.locator('form[data-do="edit"]')
    hp, stress = numbers.get_by_label("Hit Points"), numbers.get_by_label("Stress")
    hp.fill("9")
    hp.press("Enter")
    expect(hp).to_have_attribute("value", "9")
    expect(hp).to_have_value("9")

    # What is being typed outlasts another's edit, and a field that only has the focus follows it.
    stress.fill("8")
    hp.focus()
    with screens.gm.connect() as gm:
        gm.do("edit", who=screens.gm.keys()["Mira"], hp=10, stress=7)
    expect(hp).to_have_value("10")
    expect(stress).to_have_value("8")
    hp.press("Enter")
    expect(stress).to_have_attribute("value", "8")
    expect(hp).to_have_attribute("value", "10")


def test_the_keypads_tabs_outlast_a_visit_to_another_browser_tab(screens):
    gm = screens.desk()

    def look_away():
        with gm.expect_websocket() as opened:
            gm.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert opened.value
        live(gm)

    tap(gm, "Mira", "8")
    gm.get_by_role("radio", name="Attack").check()
    gm.get_by_label("Attack bonus").fill("+5")
    gm.get_by_label("Real dice").fill("6")
    look_away()
    tap(gm, "Send")
    expect(gm.locator("#log")).to_contain_text("6 + 5 = 11")
    tap(gm, "Take 2 HP", "Mira", "1")
    gm.get_by_label("Heal", exact=True).check()
    look_away()
    tap(gm, "Send")
    expect(card(gm, "Mira")).to_contain_text("5 of 6 left")


def test_a_choice_outlasts_a_hit_that_would_suggest_another(screens):
    screens.desk("chains")
    name, key = next(iter(screens.gm.keys().items()))
    phone = screens.phone(name)
    tap(phone, "Sources")
    phone.get_by_label("A new source").fill("Charm")
    phone.get_by_role("radio", name="Salt").check()
    with screens.gm.connect() as gm:
        asked = gm.do("hit", targets=[key], amount=3, type="burn")
        expect(phone.locator("#panel").get_by_role("radio", name="Burn")).to_have_attribute("checked", "")
        gm.do("undo", seq=asked["seq"])
    expect(phone.locator("#panel").get_by_role("radio", name="Burn")).not_to_have_attribute("checked", "")
    tap(phone, "Add the source")
    expect(button(phone, "Remove Charm, resistant to salt")).to_be_visible()


def test_two_windows_on_the_house_rules_each_send_their_own_change(screens):
    first = screens.desk()
    second = live(screens.open(screens.gm.link("k"), DESK))
    for window in (first, second):
        tap(window, "More", "House rules")
    boxes = "#panel input[type=checkbox]"
    before = [first.locator(boxes).nth(at).is_checked() for at in (0, 1)]
    for at, window in enumerate((first, second)):
        window.locator(boxes).nth(at).set_checked(not before[at])
        tap(window, "Save")
        expect(window.locator("#panel")).to_be_hidden()
    tap(first, "More", "House rules")
    for at in (0, 1):
        expect(first.locator(boxes).nth(at)).to_be_checked(checked=not before[at])


def test_a_refused_call_does_not_join_the_next(screens):
    screens.desk("hellsgate")
    tamsin = screens.phone("Tamsin")
    tamsin.get_by_label("Revive").check()
    tap(tamsin, "5", "Take it")
    expect(tamsin.locator(".gauge")).to_contain_text("Revive is for the Dying and the Dead")
    tap(tamsin, "4", "Take it")
    expect(button(tamsin, "Again: 4 basic")).to_be_visible()


def test_healing_an_ally_leaves_the_healer_out(screens):
    gm, mira, keys = screens.desk(), screens.phone("Mira"), screens.gm.keys()
    with screens.gm.connect() as wire:
        wire.do("mark", targets=[keys["Mira"]], track="hp", amount=3)
        wire.do("mark", targets=[keys["Fen"]], track="hp")
    tap(mira, "Heal")
    mira.locator("#panel").get_by_label("Fen").check()
    tap(mira, "Clear it")
    expect(gm.locator("#log > li").first).to_contain_text("Fen clears 1")
    expect(card(gm, "Mira")).to_contain_text("3 of 6 left")


def test_a_library_armor_does_not_stick_to_the_next_one_typed(screens):
    screens.desk()
    mira, fen = screens.phone("Mira"), screens.gm.keys()["Fen"]
    with screens.gm.connect() as gm:
        piece = str(
            gm.do("add_armor", who=fen, armor={"name": "Plate", "major": 9, "severe": 20, "score": 4})["seq"]
        )
        gm.do("save_armor", who=fen, piece=piece)
    tap(mira, "Edit")
    mira.get_by_text("Add armor").click()
    library = mira.get_by_label("Armor from the library")
    library.select_option(library.locator("option", has_text="Plate").get_attribute("value"))
    tap(mira, "Put it on")
    expect(mira.get_by_text("Change Plate")).to_be_visible()
    expect(library).to_have_value("")


def test_back_closes_a_panel_and_stays_at_the_table(screens):
    screens.desk()
    mira = screens.phone("Mira")
    table = mira.url
    tap(mira, "Menu", "Close", "Menu", "Rules at a glance")
    expect(mira.locator("#panel .reference")).to_be_visible()
    mira.go_back()
    expect(mira.locator("#panel")).to_be_hidden()
    assert mira.url == table
    mira.go_back()
    assert mira.url != table
