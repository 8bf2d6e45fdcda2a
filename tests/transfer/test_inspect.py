"""`scathe inspect` prints items on standard output, and everything else on standard error."""

import json
import subprocess
import sys

import pytest

from scathe.inspect import inspect
from tests.support.pdfs import pdf
from transfer.reading import MAX_BYTES


def test_items_and_rows_left_out(tmp_path, capsys):
    path = tmp_path / "foes.csv"
    path.write_text("Name,HP,Thresholds\nMite,1,None\nEel,lots,4/9\n")
    assert inspect(path) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == [{"kind": "foe", "name": "Mite", "thresholds": [], "hp": 1}]
    assert err.startswith("Row 3 (Eel): HP is")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "No such file"), ("{", "JSON is broken"), ("Nom,PV\nEel,3", "No row could be used")],
)
def test_a_failure_gives_its_cause(tmp_path, capsys, text, cause):
    path = tmp_path / "foes"
    if text:
        path.write_text(text)
    assert inspect(path) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err


def test_django_is_not_loaded():
    check = "import sys, scathe.inspect; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_pdf_past_the_limit_of_other_files_and_a_chosen_kind(tmp_path, capsys):
    path = tmp_path / "book"
    path.write_bytes(pdf(picture=MAX_BYTES))
    assert inspect(path) == 0
    assert {item["kind"] for item in json.loads(capsys.readouterr().out)} >= {"place", "weapon", "card"}
    path.write_text("Name,HP,Evasion\nTinker,5,11")
    assert (inspect(path), inspect(path, "class")) == (1, 0)
