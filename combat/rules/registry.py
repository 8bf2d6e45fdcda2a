"""The rulebooks: every folder here whose `book` module has a RULEBOOK."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from combat.rules.rulebook import Rulebook
from combat.rules.shared import SHARED

RULEBOOKS: dict[str, Rulebook] = {}
DEFAULT = "thresholds"

for _path in sorted(Path(__file__).parent.glob("*/book.py"), key=lambda p: (p.parent.name != DEFAULT, p)):
    _book = import_module(f"combat.rules.{_path.parent.name}.book").RULEBOOK
    RULEBOOKS[_book.key] = replace(_book, shared=SHARED)
