"""Whatever one value of a file is edited to, it is refused, or it makes a table whose pages work."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Campaign
from combat.rules.refusal import Refusal
from tests.support.carrying import body, reports
from tests.support.cast import Person
from tests.support.formats import FORMATS, RULEBOOKS, fixtures

MARKUP = "\"'--><img src=x>"
EDITS = {
    int: [-1, 0, 13, 400_000],
    float: [-1.0, 1e10],
    str: ["", MARKUP, "character-1", "options"],
    bool: [True, False],
    list: [[], [MARKUP], ["options"], [0]],
    dict: [{}, None],
    type(None): [0, -5, MARKUP],
}


def places(value):
    """Each value that an object or a list holds, as its holder and its name there."""
    for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, name
        if isinstance(inner, dict | list):
            yield from places(inner)


def assert_refused_or_sound(file):
    before = Campaign.objects.count()
    outcome = reports(json.dumps(file).encode())[-1]
    if "error" in outcome:
        assert "of the file is damaged" in outcome["error"] or "The file is damaged" in outcome["error"]
        assert Campaign.objects.count() == before
        return
    gm = Person()
    gm.sit(gm.client.get(outcome["link"]))
    for path in ("", "paper", "recap", "export/roster.csv", "export/log.csv"):
        page = body(gm.get(path))
        assert len(page) < 300_000
        assert path.endswith(".csv") or b"<img src=x" not in page
    try:
        gm.do("undo", seq=2, through=file["entries"])
    except Refusal:
        return
    assert "<img src=x" not in gm.page()


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_one_edit(transactional_db, rulebook):
    @settings(max_examples=10)
    @given(st.data())
    def edit(data):
        file = json.loads((fixtures(data.draw(st.sampled_from(FORMATS))) / f"{rulebook}.json").read_bytes())
        holder, name = data.draw(st.sampled_from([*places(file["log"][1:])]))
        holder[name] = data.draw(st.sampled_from(EDITS[type(holder[name])]))
        assert_refused_or_sound(file)

    edit()
