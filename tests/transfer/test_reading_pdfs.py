"""A book as a PDF: what is found in it, and what is said when nothing can be."""

import pytest

from tests.support.pdfs import BOOK, pdf
from transfer.reading import MAX_PAGES, MAX_PDF_BYTES, Attack, FeatureText, Unreadable, check_size, read


@pytest.fixture(scope="module")
def book():
    reading = read(pdf())
    assert reading.rejected == ()
    return {item.name: item for item in reading.items}


def test_every_kind_is_found(book):
    assert {name: item.kind for name, item in book.items()} == {
        "Kiln Hound": "foe",
        "Warden of the Last Oven": "foe",
        "Crumb Mite": "foe",
        "The Bakehouse": "place",
        "Boathook": "weapon",
        "Long Bread Knife": "weapon",
        "Poker": "weapon",
        "Quilted Apron": "armor",
        "Oven Door": "armor",
        "Tinker": "class",
        "Tinsmith": "card",
        "Mothkin": "card",
        "Warm Hands": "card",
    }


def test_a_block_runs_over_the_foot_of_a_page(book):
    assert "an Agility Reaction Roll. Targets who fail" in book["Kiln Hound"].features[0].text
    assert (book["Crumb Mite"].minion, book["Crumb Mite"].thresholds) == (3, ())


def test_a_place_keeps_its_questions_apart(book):
    place = book["The Bakehouse"]
    assert (place.tier, place.role, place.difficulty) == (1, "Exploration", 11)
    assert place.features[0].text.endswith(
        "Stress.\n\n*Who left the sacks open? What was drawn in the dust?*"
    )


def test_wrapped_cells_of_a_table(book):
    knife, apron = book["Long Bread Knife"], book["Quilted Apron"]
    assert knife.attack == Attack(damage="1d8", types=("physical",), range="Melee", trait="finesse")
    assert (knife.tier, knife.role) == (1, "Primary, One-Handed")
    assert knife.features == (FeatureText("Unwieldy", "-1 to Evasion"),)
    assert (apron.thresholds, apron.armor_score, book["Oven Door"].features) == ((5, 12), 3, ())


def test_what_a_hero_can_be(book):
    assert (book["Tinker"].hp, book["Tinker"].evasion, len(book["Tinker"].features)) == (5, 11, 2)
    stages = [(feature.name, feature.stage) for feature in book["Tinsmith"].features]
    assert stages == [("Patched", "Foundation"), ("Riveted", "Mastery")]
    assert (book["Warm Hands"].level, book["Warm Hands"].role, book["Mothkin"].role) == (
        2,
        "Hearth",
        "Ancestry",
    )


def test_a_block_that_cannot_be_used_is_named_by_its_page():
    reading = read(pdf([BOOK[0], BOOK[1].replace("HP: 7", "HP: lots")]))
    assert str(*reading.rejected).startswith("Page 2 (Warden of the Last Oven): HP is “lots”.")


def test_each_page_is_reported():
    heard = []
    read(pdf(), progress=lambda *pages: heard.append(pages))
    assert heard == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(["", ""]), "as a scan does"),
        (pdf(locked=True), "locked with a password"),
        (pdf(["A long letter to the baker, about the price of rye."]), "no stat block was found"),
        (pdf()[:300], "damaged"),
        (pdf([""] * (MAX_PAGES + 1)), "1,001 pages, and at most 1,000"),
    ],
    ids=["scan", "locked", "prose", "cut off", "long"],
)
def test_a_pdf_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_pdf_has_a_limit_of_its_own():
    check_size(b"%PDF-1.4", MAX_PDF_BYTES)
    with pytest.raises(Unreadable, match="larger than 200 MB"):
        check_size(b"%PDF-1.4", MAX_PDF_BYTES + 1)
