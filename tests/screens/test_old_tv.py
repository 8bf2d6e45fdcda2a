"""All that the display loads is known to Chromium 85, which many TVs have."""

import re
from pathlib import Path

import pytest

from combat.rules.registry import RULEBOOKS
from tests.support.displays import ROLES, screen
from tests.support.old_tv import lacks

STATIC = Path(__file__).resolve().parents[2] / "static"
LACKS = lacks()
OWNERS = ("Array", "String", "Object", "Promise", "Element", "Document", "AbortSignal", "Crypto")
METHODS = "|".join(
    rf"{owner}\.{name.removesuffix('_static')}" if name.endswith("_static") else rf"\.{name}"
    for owner in OWNERS
    for name in LACKS["members"][owner].split()
)
EITHER = {kind: names.replace(" ", "|") for kind, names in LACKS.items() if isinstance(names, str)}
TOO_NEW = {
    ".css": [
        rf"[{{;]\s*({EITHER['properties']})\s*:",
        rf"(?<!\s):(?:{EITHER['selectors']})\b(?!-)",
        r"\s:(?:is|has|where)\(",
        rf"@(?:{EITHER['at-rules']})\b",
        rf"(?<![\w-])(?:{EITHER['functions']})\(",
        r"\d(?:[dsl]v[hw]|cq[whib]|r?lh)\b",
        r"@media[^{]*[<>]",
        r"&",
    ],
    # A call through ?. is one that the script can do without.
    ".js": [
        rf"(?:{METHODS})\(",
        r"\bstructuredClone\(",
        r"(?m)^(?:\S[^\n{=]*(?:= )?)?await ",
        r"\bstatic \{",
    ],
}


def faults(suffix, text):
    text = re.sub(r'(?s)/\*.*?\*/|url\(".*?"\)', "", text)
    # The plain name is harmless straight after its prefixed twin.
    text = re.sub(r"-webkit-([\w-]+):([^;]+);\s*\1:\2", "", text)
    return [found[0].strip() for pattern in TOO_NEW[suffix] for found in re.finditer(pattern, text)]


def loaded(page):
    """Its stylesheets and its own scripts, with all that they import. htmx is tried in a browser."""
    files = [STATIC / name for name in re.findall(r'"/static/\w+/((?!vendor)[^"]+\.(?:css|js))"', page)]
    for file in files:
        imported = re.findall(r'(?:import|from)\s*\(?"(\.[^"]+)"', file.read_text())
        files += {(file.parent / name).resolve() for name in imported}.difference(files)
    return files


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".css", "html:has(.stream) { color: red; }"),
        (".css", "p { inset: 0; }"),
        (".css", "i { color: red; mask: var(--full); }"),
        (".css", "p { height: 100dvh; }"),
        (".css", "p { color: color-mix(in srgb, red, blue); }"),
        (".js", "box.replaceChildren();"),
        (".js", "const answer = await fetch(url);"),
    ],
)
def test_the_check_knows_what_is_too_new(suffix, text):
    assert faults(suffix, text)


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_the_display_loads_nothing_newer(cast_for, rulebook):
    cast = cast_for(rulebook)
    files = {file for role in ROLES for file in loaded(screen(cast, role).page())}
    assert {"link.js", "stream.css"} <= {file.name for file in files}
    assert {file.name: found for file in files if (found := faults(file.suffix, file.read_text()))} == {}
