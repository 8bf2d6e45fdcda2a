"""Foundry's dice, which are a formula or a number of one die with a bonus."""

import re

from transfer.reading import cells
from transfer.reading.foundry.nodes import count, dig
from transfer.reading.results import UnusableRow


def formula(roll: object) -> object:
    if not roll or dig(roll, "custom.enabled"):
        return dig(roll, "custom.formula")
    dice = 1 if dig(roll, "flatMultiplier") is None else count(roll, "flatMultiplier")
    bonus = count(roll, "bonus")
    if not dice:
        return bonus
    return f"{dice}{cells.line(dig(roll, 'dice'))}" + (f"{bonus:+}" if bonus else "")


def written(roll: object) -> str:
    """As plain dice, or empty if it is a formula that only Foundry can work out."""
    try:
        text = "".join(cells.line(formula(roll)).split())
    except UnusableRow:
        return ""
    return text if re.fullmatch(r"(\d{0,2}d)?[1-9]\d{0,2}([+-][1-9]\d{0,2})?", text) else ""
