"""A hero's last action roll, if it did not succeed, kept for as long as a feature could still change it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, cast

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from combat.rules.commands import checked
from combat.rules.countdowns import Countdown
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.table import Table
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import Few
from combat.rules.thresholds.playing import paying
from combat.rules.thresholds.playing.kept import Kept
from combat.rules.thresholds.scene.companions import keeper
from combat.rules.thresholds.scene.fear import Fear
from combat.rules.thresholds.sheets import Hero
from combat.rules.turn import Turn


class Miss(Kept, frozen=True, kw_only=True, omit_defaults=True):
    kind = "miss"
    public = advisory = unspoken = True

    # The entry of the roll.
    seq: Annotated[int, Meta(ge=0)] = 0
    experienced: bool = False
    # What it gave, which a second chance takes back.
    hope_gained: Few = 0
    fear_gained: Few = 0


class Ticked(Record, frozen=True, kw_only=True):
    """The countdowns that the miss moved, as they stood before. Some may be the GM's secret."""

    kind = "ticked"
    advisory = unspoken = True

    before: Annotated[tuple[Countdown, ...], Meta(max_length=Countdown.most)] = ()


def forget(turn: Turn) -> None:
    for kind in (Miss, Ticked):
        if turn.get(kind.kind):
            turn.drop(kind.kind)


class Chance(Struct, frozen=True):
    """One way in which a feature could change the miss."""

    feature: Feature
    # "both", "hope" or "fear" to roll again, or else the face of a stored die to add.
    way: str

    @property
    def face(self) -> int:
        return int(self.way) if self.way.isdigit() else 0

    @property
    def words(self) -> str:
        if self.face:
            return f"Add the {self.face}"
        dice = "Reroll" if self.way == "both" else f"Reroll the {self.way.title()} Die"
        return " · ".join(filter(None, [dice, str(self.feature.move.cost)]))

    def paid(self, sheet: Hero) -> Hero:
        return (
            paying.less_die(sheet, self.feature, self.face) if self.face else paying.paid(sheet, self.feature)
        )


def _ways(sheet: Hero, feature: Feature, miss: Miss, own: bool) -> Iterator[str]:
    serving = ("both", "self" if own else "ally")
    if own or any(mechanism.serves in serving for mechanism in feature.move.mechanisms):
        yield from map(str, sorted(set(feature.dice)))
    retry = feature.move.retry
    if (
        retry
        and retry.serves in serving
        and retry.trait in ("", miss.move.trait)
        and (miss.experienced or not retry.needs_experience)
        and not paying.obstacle(sheet, feature)
    ):
        yield from ("hope", "fear") if retry.dice == "either" else (retry.dice,)


def chances(helper: Character[Hero], miss: Miss, open_sheets: bool) -> list[Chance]:
    own, sheet = helper.key == miss.who, helper.sheet
    if not (miss.who and helper.standing and (own or open_sheets)):
        return []
    return [
        Chance(feature, way) for feature in sheet.all_features for way in _ways(sheet, feature, miss, own)
    ]


def keep(turn: Turn, miss: Miss, before: Table) -> None:
    """With what it has changed since `before`. Only if someone has a use for it."""
    if not any(chances(hero, miss, turn.options.open_sheets) for hero in turn.party(Hero)):
        return
    hero, fear = keeper(turn, turn.seen(miss.who, Hero)), before.get(Fear.kind)
    miss = replace(
        miss,
        seq=turn.seq,
        hope_gained=max(0, hero.sheet.hope - cast(Character[Hero], before.get(hero.key)).sheet.hope),
        fear_gained=max(0, turn.one(Fear).held - (fear.held if isinstance(fear, Fear) else 0)),
    )
    # Damage that was typed in may be past what a stored move holds, and the roll stands all the same.
    with suppress(Refusal):
        turn.put(checked(to_builtins(miss), Miss))
        if moved := tuple(one for one in before.all(Countdown) if turn.get(one.key) != one):
            turn.put(Ticked(key=Ticked.kind, before=moved))
