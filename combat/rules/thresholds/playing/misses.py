"""A hero's last action roll, if it did not succeed, kept for as long as a feature could still change it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, cast

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from combat.rules.commands import checked
from combat.rules.countdowns import Countdown
from combat.rules.fields import Label
from combat.rules.receipts import listed
from combat.rules.records import Character, Record
from combat.rules.refusal import Refusal
from combat.rules.table import Table
from combat.rules.thresholds.data.features import Feature
from combat.rules.thresholds.data.terms import Few
from combat.rules.thresholds.playing import marking, paying
from combat.rules.thresholds.playing.kept import Kept
from combat.rules.thresholds.scene.companions import keeper
from combat.rules.thresholds.scene.fear import Fear
from combat.rules.thresholds.sheets import MOST, Hero
from combat.rules.thresholds.sheets.lasting import Lasting
from combat.rules.turn import Turn


class Miss(Kept, frozen=True, kw_only=True, omit_defaults=True):
    kind = "miss"
    public = advisory = unspoken = True

    # The entry of the roll.
    seq: Annotated[int, Meta(ge=0)] = 0
    experienced: bool = False
    # The roller's features that have singled out one of its targets.
    marks: Annotated[tuple[Label, ...], Meta(max_length=MOST)] = ()
    # What it gave, which a second chance takes back.
    hope_gained: Few = 0
    fear_gained: Few = 0


class Ticked(Record, frozen=True, kw_only=True):
    """What else the miss changed, as it stood before. Some of it may be the GM's secret."""

    kind = "ticked"
    advisory = unspoken = True

    before: Annotated[tuple[Countdown, ...], Meta(max_length=Countdown.most)] = ()
    # The roller's conditions that it ended.
    ended: Annotated[tuple[Lasting, ...], Meta(max_length=MOST)] = ()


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
        move = self.feature.move
        price = f"ends {listed([*move.target.conditions])}" if self._ends_mark else str(move.cost)
        return " · ".join(filter(None, [dice, price]))

    @property
    def _ends_mark(self) -> bool:
        return bool((retry := self.feature.move.retry) and retry.ends_mark)

    def pay(self, turn: Turn, helper: Character[Hero]) -> None:
        if self.face:
            turn.write(helper, paying.less_die(helper.sheet, self.feature, self.face))
        elif self._ends_mark:
            marking.lift_earlier(turn, self.feature.move, ())
        else:
            turn.write(helper, paying.paid(helper.sheet, self.feature))


def _ways(sheet: Hero, feature: Feature, miss: Miss, own: bool) -> Iterator[str]:
    serving = ("both", "self" if own else "ally")
    if own or any(mechanism.serves in serving for mechanism in feature.move.mechanisms):
        yield from map(str, sorted(set(feature.dice)))
    retry = feature.move.retry
    if (
        retry
        and retry.serves in serving
        and retry.roll in ("", miss.move.roll)
        and retry.trait in ("", miss.move.trait)
        and (miss.experienced or not retry.needs_experience)
        and (feature.id in miss.marks if retry.ends_mark else not paying.obstacle(sheet, feature))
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
    roller = turn.seen(miss.who, Hero)
    targets = [target for target in map(turn.get, miss.targets) if isinstance(target, Character)]
    marks = {own.id: None for target in targets for own in marking.features_on(roller.sheet, target.sheet)}
    miss = replace(miss, marks=tuple(marks))
    if not any(chances(hero, miss, turn.options.open_sheets) for hero in turn.party(Hero)):
        return
    hero, fear = keeper(turn, roller), before.get(Fear.kind)
    miss = replace(
        miss,
        seq=turn.seq,
        hope_gained=max(0, hero.sheet.hope - cast(Character[Hero], before.get(hero.key)).sheet.hope),
        fear_gained=max(0, turn.one(Fear).held - (fear.held if isinstance(fear, Fear) else 0)),
    )
    moved = tuple(one for one in before.all(Countdown) if turn.get(one.key) != one)
    lasting = cast(Character[Hero], before.get(miss.who)).sheet.lasting
    ended = tuple(one for one in lasting if one not in roller.sheet.lasting)
    # Damage that was typed in may be past what a stored move holds, and the roll stands all the same.
    with suppress(Refusal):
        turn.put(checked(to_builtins(miss), Miss))
        if moved or ended:
            turn.put(Ticked(key=Ticked.kind, before=moved, ended=ended))
