"""An evening of Chains on two screens: a new sheet, a hit, an injury, its scar, a peril and a foe."""

from playwright.sync_api import expect

from tests.support.browser import card, choose, live, tap
from tests.support.full_table import LAPTOP


def pick(where, label):
    where.get_by_label(label, exact=True).check()


def test_from_a_new_sheet_to_a_scar_and_a_fallen_foe(screens):
    gm = screens.desk("chains")
    phone = screens.open(screens.gm.link("join"))
    choose(phone, "new character")
    panel, prompt, sheet = (live(phone).locator(part) for part in ("#panel", ".prompt", ".sheet"))
    panel.get_by_label("Name", exact=True).fill("Rook")
    for row, (truth, links) in enumerate((("Last of the watch", "5"), ("A tin whistle", "2")), 1):
        panel.get_by_label(f"Truth {row}", exact=True).fill(truth)
        panel.get_by_label(f"Links of truth {row}").select_option(links)
    tap(panel, "Create character")
    rook = card(gm, "Rook")

    tap(sheet, "Sources")
    panel.get_by_label("A new source").fill("Straw coat")
    pick(panel, "Vulnerable")
    pick(panel, "Burn")
    tap(panel, "Add the source")
    expect(rook).to_contain_text("Vulnerable to burn")
    tap(panel, "Close")

    tap(gm, "Rook", "2")
    pick(gm, "Burn")
    expect(gm.locator("[data-preview]")).to_contain_text("2 burn, +1 vulnerable: 3.")
    tap(gm, "Send")
    expect(prompt.locator(".option span")).to_have_text(
        ["Holds, with 2 links left", "Breaks, and leaves an injury of 1 link"]
    )
    choose(prompt, "A tin whistle")
    for view in (sheet, rook):
        expect(view.locator(".broken")).to_contain_text("A tin whistle")
        expect(view.locator(".injury")).to_contain_text("1 to mend")

    tap(sheet, "Mend Burn: Rook")
    sheet.get_by_label("What does it leave behind?").fill("No eyebrows")
    pick(gm, "Peril")
    pick(gm, "Fear")
    tap(gm, "Rook", "Send")
    prompt.get_by_text("I rolled real dice").click()
    prompt.get_by_label("Every die").fill("6 6")
    tap(prompt, "Roll to resist")
    expect(gm.locator("#log")).to_contain_text("rolls against fear: Triumph, with a Twist. 2d6: 6 6.")
    expect(panel.locator(".pool")).to_have_text("66")
    expect(panel.locator(".pool")).to_be_in_viewport()
    tap(panel, "Close")
    choose(sheet, "It leaves a scar")
    expect(sheet.locator(".scars")).to_contain_text("No eyebrows")
    expect(rook.locator(".injury")).to_have_count(0)

    knight = card(gm, "Brine Knight")
    tap(phone, "Table", "Hit Brine Knight")
    tap(panel, "5", "Deal it")
    choose(knight.locator(".truths"), "Barnacled plate")
    expect(phone.locator("#foes")).to_contain_text("Hurt")
    tap(gm, "Open Brine Knight", "Defeat")
    expect(phone.locator("#foes")).to_contain_text("Defeated")
    expect(phone.locator("body")).not_to_contain_text("Barnacled")


def test_another_peril_is_for_those_chosen_and_a_prompt_moves_nothing(screens):
    gm = screens.desk("chains", LAPTOP)
    boxes = "cards => cards.map(card => JSON.stringify(card.getBoundingClientRect()))"
    before = gm.locator(".card").evaluate_all(boxes)
    tap(gm, "Odile", "3", "Send")
    expect(card(gm, "Odile")).to_contain_text("Choosing")
    pick(gm, "Peril")
    gm.get_by_label("Another peril").fill("hunger")
    tap(gm, "Hob", "Send")
    expect(card(gm, "Hob")).to_contain_text("Facing hunger")
    expect(gm.get_by_text("Facing hunger")).to_have_count(1)
    assert gm.locator(".card").evaluate_all(boxes) == before


def test_a_panels_close_button_lies_over_no_row(screens):
    screens.desk("chains")
    phone = screens.phone("Odile")
    tap(phone, "Edit")
    phone.locator("#panel").get_by_text("Scars").wait_for()
    covered = """panel => [0, 40, 80, 120, 160].map(top => {
      panel.scrollTop = top;
      const { x, y, width, height } = panel.querySelector(".close").getBoundingClientRect();
      return document.elementsFromPoint(x + width / 2, y + height / 2)[1].tagName;
    })"""
    assert set(phone.locator("#panel").evaluate(covered)) == {"H2"}


def test_enter_sends_a_peril_and_a_foe_turns_one_on_a_hero_with_no_scroll(screens):
    gm = screens.desk("chains", LAPTOP)
    phone = screens.phone("Hob")
    pick(gm, "Peril")
    tap(gm, "Odile")
    gm.keyboard.press("Enter")
    expect(card(gm, "Odile")).to_contain_text("Facing disease")

    tap(gm, "Check: Brine Knight")
    panel = gm.locator("#panel")
    pick(panel, "Fear")
    panel.get_by_label("The roll is").select_option(label="To turn it on Hob")
    assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    tap(panel, "Roll the dice")
    expect(phone.locator("#panel")).to_contain_text("Hob is beset by fear")
