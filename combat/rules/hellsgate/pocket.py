"""What a phone is handed, for static/hellsgate/answers.js to answer a call with no signal."""

from functools import lru_cache
from typing import get_args

from msgspec.json import encode

from combat.rules.hellsgate.call_parser import Call, lexicon
from combat.rules.hellsgate.outcomes import WAKING_HP, Kind, Outcome, all_outcomes, lowest_hp
from combat.rules.hellsgate.sheets import Fighter, HouseRules


@lru_cache(maxsize=1024)
def rules_for(total: int, armor_rating: int, rules: HouseRules) -> str:
    """All that follows from a sheet's total and Armor Rating, as JSON. No call changes it."""
    numbered: dict[Outcome, int] = {}
    table = {
        status: [[numbered.setdefault(one, len(numbered)) for one in sizes] for sizes in kinds.values()]
        for status, kinds in all_outcomes(total, armor_rating).items()
    }
    # By which of "pummel", "piercing" and "rending" were said, as the bits of a number.
    damage = [
        Call(pummel=bool(said & 1), piercing=bool(said & 2), rending=bool(said & 4)).reckoned_as(
            rules.rending_ignores_armor
        )
        for said in range(8)
    ]
    handed = {
        "armor": armor_rating,
        "lowest": lowest_hp(total),
        "count": rules.ten_count,
        "wakesAt": WAKING_HP,
        "kinds": get_args(Kind),
        "table": table,
        "outcomes": list(numbered),
        "damage": damage,
        "words": lexicon(rules.effects),
    }
    return encode(handed).decode()


def sheet_for(sheet: Fighter) -> str:
    """What calls do change, as JSON."""
    handed = {
        "hp": sheet.hp_now,
        "slain": sheet.slain,
        "countEnds": sheet.count_ends,
        "effects": sheet.effects,
        "call": sheet.last_call,
        "working": sheet.working,
        "reduced": sheet.reduced,
        "held": len(sheet.late),
    }
    return encode({name: value for name, value in handed.items() if value or name == "hp"}).decode()
