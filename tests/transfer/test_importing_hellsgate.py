"""What rows become in Hell's Gate."""

import pytest

from tests.support.importing import Box, imported, in_library
from tests.support.samples import FOES, ROSTER, delimited, grid, saved, workbook


@pytest.fixture
def cast(cast_for):
    return cast_for("hellsgate")


def test_a_roster(cast):
    imported(cast, ROSTER)
    late = cast.named("Brannoc, the Late")
    assert (late.sheet.level, late.sheet.health, late.sheet.armor_rating) == (7, (35, 35), 3)
    assert (late.soul.deity, late.soul.undead, late.soul.marks, late.soul.deaths) == ("Rend", True, 3, 3)
    assert (late.sheet.player, late.notes) == ("Søren", "")
    colours = [character.colour for character in cast.table.characters if not character.foe]
    assert len(set(colours)) == len(colours)


def test_an_untidy_roster_reads_as_the_clean_one(cast):
    heads, *rows = grid(ROSTER)
    messy = [["Camp d’été"], [], [head.lower() for head in heads], rows[0], [""] * 9, *rows[1:]]
    imported(cast, ROSTER)
    clean = cast.table.records
    text = delimited(messy, ";")
    for data in (
        text.encode("cp1252"),
        text.replace("\r\n", "\r").encode("utf-8-sig"),
        saved(workbook(A=messy)),
    ):
        assert len(imported(cast, data).rows("replacing")) == 3
        assert cast.table.records == clean


@pytest.mark.parametrize("status", ["dying", "dead", "true_death"])
def test_a_new_roster_raises_nobody(cast, status):
    imported(cast, ROSTER)
    cast.gm.do("set_by_hand", who=cast.named("Pip").key, status=status)
    imported(cast, "Name,Level,HP,Current HP\nPip,2,12,12", marks="file")
    pip = cast.named("Pip")
    assert (pip.status, pip.sheet.level, pip.sheet.hp) == (status, 2, 12)


def test_hp_left_and_rows_that_do_not_fit(cast):
    box = Box(cast.gm, "Name,Level,HP,Current HP,Soul Marks\nPip,1,9,-2\nOdo,3\nUna,1,9,,100")
    assert box.rows("rejected") == [
        "Row 3: Odo It has no HP total. Fill it in, or match its column.",
        "Row 4: Una Soul marks must be a whole number from 0 to 99.",
    ]
    box.agree()
    assert (cast.named("Pip").sheet.hp_now, cast.named("Pip").status) == (-2, "dying")


def test_foes_from_another_game_keep_what_fits(cast):
    (note,) = imported(cast, FOES).rows("notes")
    assert note.endswith(
        "no use for Stress, Difficulty, Thresholds, Attack, Minion number and Horde's weakened damage."
    )
    warden = in_library(cast, "bestiary", "Kiln Warden")
    assert warden.sheet.hp == 9
    assert "Vent: Steam, everywhere." in warden.notes


def test_the_dead_of_a_roster_arrive_dead(cast):
    imported(
        cast, "Name,Level,HP,State\nAda,2,9,Dead\nBo,2,9,true death\nCy,2,9,Permanently Dead\nDee,2,9,Paid"
    )
    states = [cast.named(name).status for name in ("Ada", "Bo", "Cy", "Dee")]
    assert states == ["dead", "true_death", "permanently_dead", "conscious"]
