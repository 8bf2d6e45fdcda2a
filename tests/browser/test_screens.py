"""How the phone and the dashboard behave under a person's hands."""

from playwright.sync_api import expect

from tests.support.browser import DESK, PHONE, button, card, choose, live, tap


def fill(page, **values):
    for label, value in values.items():
        page.locator("#panel").get_by_label(label.replace("_", " "), exact=True).first.fill(value)


def test_from_nothing_to_a_player_with_their_own_sheet(screens):
    gm = screens.open(screens.server.printed("Host"), DESK)
    gm.get_by_label("Name", exact=True).fill("Night Ferry")
    tap(gm, "Create campaign")
    tap(live(gm), "Invite your players")
    expect(gm.get_by_label("Your own link")).to_be_hidden()
    phone = screens.open("/")
    phone.get_by_label("The code").fill(gm.locator(".code").inner_text().lower())
    tap(phone, "Join", "Make a new character")
    fill(live(phone), Name="Quill", Hit_Points="60", Base_Major="5", Base_Severe="11", Armor_Score="3")
    tap(phone, "Create character")
    expect(phone.locator("#panel .error")).to_have_text("HP must be a whole number from 1 to 12.")
    fill(phone, Hit_Points="5")
    tap(phone, "Create character")
    expect(phone.locator(".sheet .guard")).to_contain_text("Minor 6 Major 12 Severe")
    expect(card(gm, "Quill")).to_contain_text("5 of 5 left")
    expect(button(gm, "Free Quill")).to_be_visible()
    phone.reload()
    tap(live(phone), "Mark 1 HP: Quill", "Mark 1 HP: Quill", "Mark 1 Stress: Quill")
    expect(card(gm, "Quill")).to_contain_text("3 of 5 left")
    expect(phone.locator(".sheet")).to_contain_text("1 of 6 marked")
    tap(phone, "Undo")
    expect(phone.locator(".sheet")).to_contain_text("0 of 6 marked")


def test_this_is_me_takes_the_gm_one_tap(screens):
    gm = screens.desk()
    screens.phone("Mira")
    again = screens.open(screens.gm.link("join"))
    tap(again, "This is me: Mira")
    expect(gm.locator("#knocks")).to_contain_text(again.locator(".code").inner_text())
    tap(gm, "Approve")
    expect(again.locator(".sheet h2")).to_have_text("Mira")


def test_a_whole_hit_by_keyboard(screens):
    gm = screens.desk()
    for key in ("ArrowRight", "1", "5", "Enter"):
        gm.keyboard.press(key)
    expect(card(gm, "Mira")).to_contain_text("Choosing: 15, Severe")
    gm.keyboard.press("p")
    gm.keyboard.press("Enter")
    expect(card(gm, "Mira")).to_contain_text("4 of 6 left")
    gm.keyboard.press("u")
    expect(card(gm, "Mira")).to_contain_text("6 of 6 left")
    gm.keyboard.press("?")
    expect(gm.locator("#panel")).to_contain_text("Keyboard keys")
    gm.keyboard.press("Escape")
    expect(gm.locator("#panel")).to_be_hidden()


def test_an_update_keeps_focus_typed_text_targets_and_panels(screens):
    gm, mira = screens.desk(), screens.phone("Mira")
    tap(mira, "Edit")
    typing = mira.get_by_label("Another condition")
    typing.fill("Soak")
    tap(gm, "Mira", "Fen", "1")
    with screens.gm.connect() as other_gm:
        other_gm.do("add_character", name="Quill")
        other_gm.do("condition", who=screens.gm.keys()["Mira"], name="Hidden")
    expect(button(mira, "End Hidden")).to_be_visible()
    expect(typing).to_be_focused()
    expect(typing).to_have_value("Soak")
    expect(card(gm, "Quill")).to_be_visible()
    tap(gm, "2", "Send")
    expect(gm.locator("#summary p")).to_have_text("Still choosing: Mira and Fen.")
    expect(gm.locator(".amount input")).to_have_value("")
    expect(gm.locator('[data-target][aria-pressed="true"]')).to_have_count(0)


def test_a_refused_hit_keeps_what_was_typed(screens):
    gm = screens.desk()
    tap(gm, "Mira", "2", "Dice: d", "Send")
    expect(gm.locator("#entry .error")).to_contain_text("“2d” is not a number")
    tap(gm, "1", "Send")
    expect(card(gm, "Mira")).to_contain_text("Choosing: 2, Minor")


def test_pressure_from_a_gms_phone_an_attack_a_light_hit_and_a_rest(screens):
    gm, mira = screens.desk("pressure", PHONE), screens.phone("Mira")
    tap(gm, "Mira", "3", "Send")
    expect(mira.locator(".sheet")).to_contain_text("1 of 6 marked")
    tap(gm, "Mira", "2", "Dice: d", "8", "Plus", "3")
    gm.get_by_role("radio", name="Attack", exact=True).check()
    gm.get_by_label("Real dice").fill("11 6 5")
    tap(gm, "Send")
    choose(mira, "Use armor: take 2 HP")
    expect(mira.locator(".sheet")).to_contain_text("Highest wound: Major")
    tap(gm, "Rest")
    choose(gm, "Long rest")
    choose(mira, "Tend wounds")
    expect(mira.locator(".sheet")).to_contain_text("6 of 6 left")
    tap(gm, "Finish the rest")
    expect(mira.locator(".sheet")).to_contain_text("3 of 3 left")


def test_the_gm_plays_a_death_and_a_return_for_someone_with_no_phone(screens):
    gm = screens.desk()
    for _ in range(2):
        tap(gm, "Mira", "2", "0", "Send", "Take 3 HP")
    tap(gm, "Choose for them")
    gm.locator("#panel").get_by_text("I rolled real dice").click()
    gm.get_by_label("The Hope Die").fill("3 9")
    choose(gm, "Risk It All")
    expect(card(gm, "Mira")).to_contain_text("Dead")
    tap(gm, "Resurrect Mira")
    expect(gm.locator("#panel .sheet")).to_contain_text("6 of 6 left")


def test_a_hit_is_handed_to_a_willing_ally(screens):
    gm, mira, fen = screens.desk(), screens.phone("Mira"), screens.phone("Fen")
    tap(gm, "Mira", "8", "Send")
    tap(mira, "More ways to take it")
    choose(mira, "Ask Fen")
    choose(fen, "I take the hit")
    choose(fen, "Take 2 HP")
    expect(card(gm, "Fen")).to_contain_text("3 of 6 left")
    expect(mira.locator(".prompt")).to_have_count(0)
