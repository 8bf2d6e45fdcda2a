"""An evening of Chains on two screens: a new sheet, a hit, an injury, its scar, a peril and a foe."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, card, choose, live, reach, reach_for, tap
from tests.support.full_table import LAPTOP

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}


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
    panel.get_by_label("Skill 1", exact=True).fill("Watch")
    panel.get_by_label("Ranks of skill 1", exact=True).select_option("2")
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
    tap(prompt, "Edges or real dice")
    panel.get_by_label("Real dice").fill("6 6")
    tap(panel, "Watch 2 dice")
    expect(gm.locator("#log")).to_contain_text("rolls against fear: Triumph, with a Twist. Watch 2d6: 6 6.")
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
    reach_for(gm, "Odile", "3", "Send")
    expect(card(gm, "Odile")).to_contain_text("Choosing")
    pick(gm, "Peril")
    gm.get_by_label("Another peril").fill("hunger")
    reach_for(gm, "Hob", "Send")
    expect(card(gm, "Hob")).to_contain_text("Facing hunger")
    expect(gm.get_by_text("Facing hunger")).to_have_count(1)
    assert gm.locator(".card").evaluate_all(boxes) == before


def test_a_tap_on_the_links_answers_a_hit_that_waits(screens):
    gm, phone = screens.desk("chains"), screens.phone("Odile")
    tap(gm, "Odile", "2", "Send")
    choose(phone, "Take the hit on")
    expect(phone.locator(".prompt")).to_have_count(0)
    expect(gm.locator("#log > li").first).to_contain_text("takes 2")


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
    pick(panel, "On Hob")
    assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    tap(panel, "2 ranks 2 dice")
    expect(phone.locator("#panel")).to_contain_text("Hob is beset by fear")


def test_a_skill_counts_its_own_dice_and_its_roll_leads_to_the_hit(screens):
    gm = screens.desk("chains", LAPTOP)
    phone = screens.phone("Corvin", SMALL_PHONE)
    panel = phone.locator("#panel")
    pick(gm, "Peril")
    pick(gm, "Fear")
    tap(gm, "Corvin", "Send")
    tap(phone, "Bluff 2 dice")
    expect(panel).to_contain_text("Bluff 1d6, 1 Edge")
    expect(button(panel, "Hit Brine Knight")).to_have_count(0)
    tap(phone, "Close", "Check")
    pick(panel.get_by_label("Edges"), "2")
    pick(panel.get_by_label("Curses"), "1")
    tap(panel, "Shoot 4 dice")
    expect(panel.locator(".pool b")).to_have_count(4)
    tap(panel, "Hit Brine Knight")
    pick(panel, "Pierce")
    tap(phone, "1", "Deal it", "Check")
    tap(panel, "Shoot 3 dice", "Hit Brine Knight")
    expect(panel.get_by_label("Pierce")).to_be_checked()


def test_a_skills_ranks_change_at_a_tap(screens):
    screens.desk("chains")
    phone = screens.phone("Hob")
    tap(phone, "Edit", "Haggle: 3 ranks")
    expect(button(phone, "Haggle: 3 ranks")).to_have_attribute("aria-current", "true")
    tap(phone, "Close", "Check")
    expect(button(phone, "Haggle 3 dice")).to_be_visible()


def test_a_long_sheet_is_played_with_no_scroll(screens):
    screens.desk("chains")
    phone, hob = screens.phone("Hob", SMALL_PHONE), screens.gm.keys()["Hob"]

    def touch(name):
        found = button(phone, name, exact=False).last
        expect(found).to_be_in_viewport(ratio=1)
        reach(found)
        assert phone.evaluate("scrollY") == 0

    with screens.gm.connect() as wire:
        for number in range(5):
            wire.do("add_truth", who=hob, name=f"Vow {number}", links=4)
        wire.do("add_injury", who=hob, name="Limp")
        wire.do("add_foe", name="Rat", count=9)
        wire.do("strain", who=screens.gm.keys()["Sabeth"], chain=2, amount=3)
        wire.do("hit", targets=[hob], amount=2, type="burn")
    touch("Add a resistance")
    phone.get_by_label("A new source").fill("Wet sack")
    touch("Add the source")
    touch("Vow 4 Holds, with 3 links left")
    expect(phone.locator(".prompt")).to_have_count(0)
    touch("Mend Limp: Hob")
    touch("It fades")
    reach_for(phone, "Recover")
    pick(phone.locator("#panel"), "Sabeth")
    touch("Recover Kiln-glass lantern 3 links")
    touch("Recover Kiln-glass lantern 2 links")
    reach_for(phone, "Close")
    for name in ("Check", "Fight", "Hit Rat 9"):
        touch(name)


def test_five_badly_injured_heroes_fit_a_laptop(screens):
    gm = screens.desk("chains", LAPTOP)
    with screens.gm.connect() as wire:
        wire.do("add_character", name="Rook", truths={"1": "Oath", "2": "Whistle"})
        for key in list(screens.gm.keys().values()) * 5:
            wire.do("add_injury", who=key, name="Limp", links=2)
    expect(button(card(gm, "Rook"), "5 injuries, 10 links to mend")).to_be_in_viewport(ratio=1)
    tap(card(gm, "Rook"), "5 injuries, 10 links to mend")
    tap(gm, "Mend Limp 3: Rook")
    expect(card(gm, "Rook")).to_contain_text("9 links to mend")
