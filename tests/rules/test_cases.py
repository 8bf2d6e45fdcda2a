"""The worked cases: those in cases/, or with --cases those in another folder."""

import tomllib
from pathlib import Path

import pytest

from combat.rules.refusal import Refusal
from tests.rules.adapters import adapter_for


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("--cases") or Path(__file__).parent / "cases"
    cases = {
        f"{path.stem} {number}: {case['name']}": case
        for path in sorted(folder.glob("*.toml"))
        for number, case in enumerate(tomllib.loads(path.read_text("utf-8-sig")).get("case", []), 1)
    }
    if not cases:
        raise pytest.UsageError(f"There is no [[case]] in any .toml file in {folder}.")
    metafunc.parametrize("case", cases.values(), ids=cases.keys())


def test_case(case):
    adapter = adapter_for(case)
    for number, step in enumerate(map(dict, case["steps"]), 1):
        act = getattr(adapter, f"do_{step.pop('do')}")
        expected, refused = step.pop("expect", {}), step.pop("refused", False)
        if refused:
            before = adapter.game.table.records
            with pytest.raises(Refusal, match=r"\w"):
                act(**step)
            assert adapter.game.table.records == before
        else:
            act(**step)
        assert {name: adapter.fact(step.get("who"), name) for name in expected} == expected, f"step {number}"
