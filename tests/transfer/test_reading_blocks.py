"""Stat blocks that are pasted: plain text, Markdown, or YAML in a note."""

import pytest

from tests.support.samples import FIXTURES, only, paste
from transfer.reading import Attack, Unreadable

TYPED = {path.name: path.read_text("utf-8") for path in (FIXTURES / "typed").iterdir()}
PLAIN, NOTE, VAULT = (TYPED[name] for name in ("pasted-from-pdf.txt", "note.md", "vault-note.md"))
YAML = VAULT.split("```")[1].removeprefix("adversary\n")
SHAPES = {
    "plain": PLAIN,
    "markdown": NOTE,
    "fenced yaml": VAULT,
    "bare yaml": YAML,
    "front matter": f"---\n{YAML}---\nSleeps in the third oven.\n",
    "tagged note": f"---\ntitle: The bakery\ntags: [prep]\n---\n{NOTE}",
    "hard spaces": VAULT.replace(" ", "\xa0"),
    "coloured": PLAIN.replace("KILN HOUND", "\x1b[32mKILN HOUND\x1b[0m"),
    "table": NOTE.replace(
        "> **Difficulty:** 12 | **Thresholds:** 6/11 | **HP:** 4 | **Stress:** 2",
        "| Difficulty | Thresholds | HP | Stress |\n|---|---|---|---|\n| 12 | 6/11 | 4 | 2 |\n",
    ),
    "attack in words": PLAIN.replace("ATK: +1 | Hot Teeth: Melee |", "Attack: Hot Teeth (Melee) +1,"),
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "double spaced": NOTE.replace("\n", "\n\n"),
    "fenced text": f"```\n{PLAIN}```",
    "after prose": f"Session 4\nThey reach the bakery.\n\n{PLAIN}",
    "footer": PLAIN.replace("Roll. T", "Daggerheart SRD 75\nRoll. T"),
    "display digit": PLAIN.replace("Tier 1", "Tier \ue541"),
    "a number a line": PLAIN.replace(" | Th", "\nTh").replace(" | HP", "\nHP").replace(" | St", "\nSt"),
    "numbers in a list": NOTE.replace("> **D", "- **D").replace(" | **HP", "\n- **HP"),
    "commas": PLAIN.replace(
        ": 12 | Thresholds: 6/11 | HP: 4 | Stress:", " 12, Thresholds 6/11, HP 4, Stress"
    ),
    "rank by the name": PLAIN.replace("KILN HOUND\nTier 1 Skulk", "Kiln Hound (Tier 1 Skulk)"),
    "labelled rank": PLAIN.replace("KILN HOUND\nTier 1 Skulk", "Name: Kiln Hound\nTier: 1\nType: Skulk"),
    "kind in brackets": PLAIN.replace(" - Action:", " (Action):").replace(" - Passive:", " — Passive."),
    "no heading": PLAIN.replace("FEATURES\n", ""),
    "wrapped attack": PLAIN.replace("Melee | ", "Melee |\n"),
    "feature headings": NOTE.replace("***Cough", "### Cough").replace("Action:*** ", "Action\n"),
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_the_same_foe_however_it_is_written(text):
    hound = only(paste(text))
    assert (hound.kind, hound.name, hound.tier, hound.role) == ("foe", "Kiln Hound", 1, "Skulk")
    assert (hound.hp, hound.stress, hound.difficulty, hound.thresholds) == (4, 2, 12, (6, 11))
    assert hound.attack == Attack("Hot Teeth", "+1", "1d8+1", ("physical",), range=hound.attack.range)
    cough, hide = hound.features
    assert (cough.name, cough.form, hide.name, hide.form) == (
        "Cough of Cinders",
        "action",
        "Fired Hide",
        "passive",
    )
    assert cough.text.replace("*", "").startswith("Mark a Stress to spray sparks. All targets within")
    assert cough.text.endswith("magic damage. Targets who succeed take half damage.")


def test_many_at_once_in_any_mix():
    text = "\n".join([VAULT, NOTE.replace("Kiln", "Ash"), "---", PLAIN.replace("KILN", "SOOT")])
    found = [(item.name, len(item.features)) for item in paste(text).items]
    assert found == [("Kiln Hound", 2), ("Ash Hound", 2), ("Soot Hound", 2)]


def test_a_gms_own_short_notes():
    reading = paste(
        "Eel\nHP 3, Difficulty 10\nSlippery: It cannot be held.\n\nOld Pike\nHP: 6\nDifficulty: 13"
    )
    found = [(item.name, item.hp, item.difficulty, len(item.features)) for item in reading.items]
    assert found == [("Eel", 3, 10, 1), ("Old Pike", 6, 13, 0)]


def test_only_split_ligatures_are_joined():
    split = PLAIN.replace("spray sparks", "off er a staff , cut off the cliff side and suff er")
    assert "offer a staff, cut off the cliffside and suffer." in only(paste(split)).features[0].text
    assert (
        "let Biff and Rafi spray"
        in only(paste(NOTE.replace("spray", "let Biff and Rafi spray"))).features[0].text
    )


def test_a_feature_that_is_handed_out_is_not_the_foes_own():
    text = PLAIN + "Whistle - Action: An ally gains this feature:\nKeen - Passive. It hears all."
    assert [feature.name for feature in only(paste(text)).features][2:] == ["Whistle"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (PLAIN.replace("HP: 4", "HP: four"), "Line 1 (Kiln Hound): HP is “four”."),
        (PLAIN.replace(" | HP: 4", ""), "Line 1 (Kiln Hound): A foe needs HP"),
        (PLAIN.replace("1d8+1", "1d8+l"), "Line 1 (Kiln Hound): Damage is"),
        (
            PLAIN.replace("Diffi culty: 12 | Thresholds: 6/11 | HP", "Dfclty 12 HB"),
            "Line 1 (Kiln Hound): A foe needs",
        ),
        ("Difficulty: 12 | HP: 4", "Line 1: It has no name."),
        (VAULT.replace("hp: 4", "hp: 4: 5"), "Line 4 (Kiln Hound): The YAML is broken at line 9."),
        ("name: &a Eel\nhp: 3\nnotes: *a", "Line 1 (&a Eel): The YAML is broken at line 3."),
    ],
)
def test_a_block_that_cannot_be_used_says_where_and_why(text, why):
    reading = paste(text)
    assert reading.items == ()
    assert str(*reading.rejected).startswith(why)


def test_yaml_has_a_depth():
    with pytest.raises(Unreadable, match="nested"):
        paste("name: Eel\nhp: " + "[" * 100 + "]" * 100)


def test_a_table_may_hold_a_stat_block_in_a_cell():
    assert only(paste(f'Name,HP,Difficulty,Notes\nEel,3,10,"{PLAIN}"')).name == "Eel"
