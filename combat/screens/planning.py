"""An encounter as it stands in its form. Nothing is stored until it is saved, so the address holds it all."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from combat.rules.encounters import group_of, own_groups
from combat.rules.library import MOST_IN_A_GROUP, MOST_PLANNED, Encounter, Group, Planned, SavedFoe
from combat.screens.listings import whole_number
from combat.screens.view import View


class Plan(Struct, frozen=True):
    # The key of the encounter that is being changed, if any.
    saved: str
    name: str
    # By the key that `prepare_encounter` knows each by.
    groups: dict[str, Group[Any]]
    place: str
    # With an empty one at the end, to fill in.
    countdowns: list[Planned]
    tuning: str
    fierce: bool
    # Whether another encounter has its name.
    clashes: bool

    @property
    def sheets(self) -> list[Any]:
        return [group.sheet for group in self.groups.values() for _ in range(group.count)]


def plan(view: View, query: Mapping[str, str]) -> Plan:
    """The form gives `name` once it has been touched. Until then it shows what is stored."""
    found = view.get(query.get("saved", ""))
    old: Encounter[Any] = found if isinstance(found, Encounter) else Encounter(key="", name="", groups=())
    if "name" not in query:
        rows = [*old.countdowns, Planned()][:MOST_PLANNED]
        return Plan(old.key, old.name, _stored(view, old), old.setting, rows, old.tuning, old.fierce, False)
    name = query["name"].strip()
    others = {one.name.casefold() for one in view.all(Encounter.kind) if one.key != old.key}
    tuning, fierce, clashes = query.get("tuning", ""), "fierce" in query, name.casefold() in others
    groups, place = _asked(view, old, query), query.get("place", "")
    return Plan(old.key, name, groups, place, _countdowns(query), tuning, fierce, clashes)


def _stored(view: View, old: Encounter[Any]) -> dict[str, Group[Any]]:
    foes = {foe.name.casefold(): foe for foe in view.all(SavedFoe.kind)}
    groups: dict[str, Group[Any]] = {}
    for own, group in own_groups(old).items():
        foe = foes.get(group.name.casefold())
        groups[foe.key if foe and group.is_of(foe) and foe.key not in groups else own] = group
    return groups


def _asked(view: View, old: Encounter[Any], query: Mapping[str, str]) -> dict[str, Group[Any]]:
    own, groups = own_groups(old), {}
    for key in (field.removeprefix("counts.") for field in query if field.startswith("counts.")):
        foe = own.get(key) or view.get(key)
        count = whole_number(query[f"counts.{key}"], MOST_IN_A_GROUP)
        if count and isinstance(foe, SavedFoe | Group):
            groups[key] = group_of(foe, count, whole_number(query.get(f"hiding.{key}")))
    return groups


def _countdowns(query: Mapping[str, str]) -> list[Planned]:
    rows = []
    for row in range(MOST_PLANNED):
        typed: dict[str, Any] = {
            part: query.get(f"countdowns.{row}.{part}", "") for part in Planned.__struct_fields__
        }
        rows.append(Planned(**typed))
    last = max((row for row, one in enumerate(rows) if one.name or one.start), default=-1)
    return rows[: last + 2]
