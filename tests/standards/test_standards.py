"""What keeps the source readable, and its reference pages true."""

import re
from pathlib import Path

import pytest

from combat.api import answers
from combat.rules.registry import RULEBOOKS

PROJECT = Path(__file__).parents[2]
LONGEST_LINE = 130


def sources(folders, suffixes):
    """The text of each of our own files, by its path."""
    return {
        path.relative_to(PROJECT).as_posix(): path.read_text("utf-8")
        for folder in folders
        for path in (PROJECT / folder).rglob("*")
        if path.suffix in suffixes and "vendor" not in path.relative_to(PROJECT).parts
    }


FRONT = sources(("templates", "static"), (".html", ".css", ".js"))


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_command_of_the_api_says_what_it_does(rulebook):
    listed = answers.commands(RULEBOOKS[rulebook], gm=True)
    assert listed.keys() > RULEBOOKS[rulebook].commands.keys()
    assert [name for name, told in listed.items() if not told["about"].strip()] == []


def test_no_line_of_a_template_stylesheet_or_script_is_too_long():
    assert {Path(name).suffix for name in FRONT} == {".html", ".css", ".js"}
    long = [
        f"{name}:{number}"
        for name, text in FRONT.items()
        for number, line in enumerate(text.splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert long == []


def attributes_in(text):
    """Those written out, and those that a script names through `dataset`."""
    names = re.findall(r"(?<![\w-])data-([a-z]+(?:-[a-z]+)*)", text)
    names += [re.sub("([A-Z])", r"-\1", name).lower() for name in re.findall(r"\bdataset\??\.(\w+)", text)]
    return {"local" if name.startswith("local-") else name for name in names}


def test_the_page_of_attributes_lists_those_in_use_and_no_other():
    python = sources(("scathe", "campaigns", "combat", "transfer"), (".py",))
    used = attributes_in("\n".join((FRONT | python).values()))
    page = (PROJECT / "docs" / "attributes.md").read_text("utf-8")
    listed = attributes_in(" ".join(re.findall(r"^\| (`[^|]+)\|", page, re.MULTILINE)))
    assert {"unlisted": used - listed, "unused": listed - used} == {"unlisted": set(), "unused": set()}
