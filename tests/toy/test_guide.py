"""docs/adding-a-rulebook.md, followed as it is written."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.server import Server, plain_environment

TOY = Path(__file__).parent
PROJECT = TOY.parents[1]
GUIDE = (PROJECT / "docs" / "adding-a-rulebook.md").read_text("utf-8")
COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)).splitlines()


def arguments_of(program):
    (line,) = (line for line in COMMANDS if line.startswith(f"uv run {program} "))
    return line.split()[3:]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The project with the guide's copying done."""
    folder = tmp_path_factory.mktemp("guide") / "scathe"
    shutil.copytree(PROJECT, folder, ignore=shutil.ignore_patterns(".*", "images"))
    for line in COMMANDS:
        if not line.startswith("uv run "):
            subprocess.run(line.split(), cwd=folder, check=True)
    return folder


def test_it_quotes_the_toy_as_it_is():
    toy = "".join(path.read_text("utf-8") for path in (*TOY.glob("[bi]*.py"), *TOY.rglob("*.html")))
    quotes = re.findall(r"```(?:python|jinja)\n(.*?)```", GUIDE, re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if quote not in toy] == []


def test_its_demo_starts(copy, tmp_path):
    with (
        Server(tmp_path, *arguments_of("scathe"), env={"PYTHONPATH": str(copy)}) as server,
        httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser,
    ):
        assert "Cellar Wind" in browser.get(server.printed("GM")).text


def test_the_tests_over_every_rulebook_pass_with_it(copy):
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "--tb=short", *arguments_of("pytest")]
    env = plain_environment() | {"PYTHONPATH": str(copy)}
    ran = subprocess.run(command, cwd=copy, env=env, capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stdout
    assert int(re.search(r"(\d+) passed", ran.stdout)[1]) > 10
