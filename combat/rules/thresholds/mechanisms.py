"""Which features work by themselves in Thresholds: known names, and wording with only one meaning."""

import re
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from combat.rules.imports.builder import Builder
from combat.rules.imports.items import FeatureText, Item
from combat.rules.refusal import Refusal
from combat.rules.thresholds.equipment import MOST_FEATURES, numbered
from combat.rules.thresholds.features import PATTERNS, DamageType, Effect, Feature, RestKind

_IMPORTED = "if"
_KNOWN = {name.casefold(): pattern for name, pattern in PATTERNS.items()}
_TYPES: tuple[DamageType, ...] = ("physical", "magic")
_STATS: dict[str, Effect] = {"evasion": "evasion", "armor score": "armor_score", "thresholds": "thresholds"}

# Each must match a whole sentence, since any other clause may be a condition.
_WHO = r"(?!(?:while|when|if|until|an?|any|all|each|allies|targets?|the target)\b)[\w'’-]+(?: [\w'’-]+){0,3}"
_TYPE = r"(?:physical|magic)(?:al)?"
_DEFENCE = re.compile(
    rf"(?:{_WHO} (?:is|are|has|have) )?(resist|immun)(?:ant|ance|e|ity) to ({_TYPE}(?: and {_TYPE})?) damage"
)
_SUBTRACT = re.compile(rf"when {_WHO} takes? (?:({_TYPE}) )?damage, reduce it by ([1-9]\d?)")
_BONUS = re.compile(
    r"(?:(?:spend (?P<hope>an?|[1-6]) hope|mark (?P<stress>an?|[1-6]) stress) to )?"
    r"(?:(?:you )?gain (?:an? )?(?:permanent )?)?(?P<amount>[+-][1-9]\d?) (?:bonus |penalty )?(?:to )?"
    r"(?:your |all character traits and )?(?:damage )?(?P<stat>evasion|armor score|thresholds)"
    r"(?: until (?P<until>.*))?"
)
_REST = re.compile(r"(?:your |the )?(?:next |a )(short |long )?rest")


def _sentences(text: str) -> list[str]:
    plain = re.sub(r"[*_]", "", text[:2000]).casefold().replace("−", "-").replace("–", "-")
    return [sentence.strip() for sentence in re.split(r"[.;\n]", plain)]


def _types(words: str) -> list[DamageType]:
    return [kind for kind in _TYPES if re.search(rf"\b{kind[:3]}(?:s|sical|ic|ical)?\b", words.casefold())]


def _bonus(name: str, sentence: str) -> Feature | None:
    if not (found := _BONUS.fullmatch(sentence)):
        return None
    hope, stress = (int(re.sub("an?", "1", found[cost] or "0")) for cost in ("hope", "stress"))
    bonus = Feature(
        name=name, effect=_STATS[found["stat"]], amount=int(found["amount"]), hope=hope, stress=stress
    )
    # One that is paid for lasts until its owner ends it, or rests.
    if bonus.optional or not found["until"]:
        return bonus
    if not (rest := _REST.fullmatch(found["until"])):
        return None
    until: RestKind = "long" if rest[1] == "long " else "short"
    return replace(bonus, until=until)


def _mechanism(name: str, text: str, foe: bool) -> Feature | None:
    sentences = _sentences(text)
    if not foe:
        return _bonus(name, sentences[0]) or _KNOWN.get(name.casefold()) or _subtraction(name, sentences[:1])
    # The known names are those of heroes' features. A foe's of the same name means something else.
    return _subtraction(name, sentences)


def _subtraction(name: str, sentences: list[str]) -> Feature | None:
    for found in filter(None, map(_SUBTRACT.fullmatch, sentences)):
        against = _types(found[1] or "")
        return Feature(
            name=name, effect="subtract", amount=int(found[2]), against=against[0] if against else ""
        )
    return None


def features(
    builder: Builder, written: tuple[FeatureText, ...], stem: str, *, foe: bool = False
) -> tuple[Feature, ...]:
    if len(written) > MOST_FEATURES:
        raise Refusal(f"It has {len(written)} features, and at most {MOST_FEATURES} fit.")
    made = []
    for one in written:
        name = builder.fitted(one.name, "A feature’s name", 60) or "Reminder"
        feature = _mechanism(name, one.text, foe) or Feature(name=name)
        made.append(replace(feature, text=builder.fitted(one.text, f"The text of {name}")))
    return numbered(tuple(made), stem)


def merged(own: tuple[Feature, ...], read: tuple[Feature, ...]) -> tuple[Feature, ...]:
    """A file's features over a sheet's. What was made by hand stays; what an earlier file gave may go."""
    named = {feature.name.casefold(): feature for feature in own}
    taken = {feature.id for feature in own}
    ids = (fresh for n in count() if (fresh := f"{_IMPORTED}{n}") not in taken)
    laid = []
    for new in read:
        if not (old := named.pop(new.name.casefold(), None)):
            laid.append(replace(new, id=next(ids)))
        elif new.effect != "remind" and new.text not in ("", old.text):
            laid.append(replace(new, id=old.id))
        else:
            laid.append(replace(old, text=new.text or old.text))
    taken -= {feature.id for feature in laid}
    laid += [feature for feature in own if feature.id in taken and not feature.id.startswith(_IMPORTED)]
    if len(laid) > MOST_FEATURES:
        raise Refusal(f"With those on the sheet, that is more than {MOST_FEATURES} features.")
    return tuple(laid)


def defences(builder: Builder, item: Item) -> dict[str, tuple[DamageType, ...]]:
    """Resistances and immunities: from their columns, and from features that open by stating one."""
    words = {"resist": [*item.resist], "immun": [*item.immune]}
    if strange := [word for word in (*item.resist, *item.immune) if not _types(word)]:
        builder.remarks.append(f"Damage is physical or magic, so this was left out: {', '.join(strange)}.")
    for found in filter(None, map(_defence, item.features)):
        words[found[1]].append(found[2])
    return {
        "resist": tuple(_types(" ".join(words["resist"]))),
        "immune": tuple(_types(" ".join(words["immun"]))),
    }


def _defence(feature: FeatureText) -> re.Match[str] | None:
    return _DEFENCE.fullmatch(_sentences(feature.text or feature.name)[0])


def note_bonuses(builder: Builder, item: Item, working: Iterable[Feature]) -> None:
    """Say which of the source's own bonuses no mechanism has taken up."""
    applied = {f.name.casefold() for f in working if f.effect != "remind"}
    applied |= {f.name.casefold() for f in item.features if item.bonuses and _defence(f)}
    applied |= {"horde"} if item.horde_damage else set()
    if left := [f"{b.name} ({b.text})" for b in item.bonuses if b.name.casefold() not in applied]:
        builder.remarks.append(f"These bonuses were not applied: {'; '.join(left)}.")
