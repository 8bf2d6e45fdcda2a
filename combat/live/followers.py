"""A character that follows another, as a companion does, is played from the same seat."""

from msgspec.structs import replace

from campaigns.seating import Seating
from combat.rules.table import Table


def with_followers(seats: Seating, table: Table) -> Seating:
    leaders = {c.key: c.sheet.follows for c in table.characters if c.sheet.follows}
    if not leaders:
        return seats
    owner = {key: seat for key, seat in seats.owner.items() if key not in leaders}
    owner |= {key: owner[leader] for key, leader in leaders.items() if leader in owner}
    owns = {seat: frozenset(key for key in owner if owner[key] == seat) for seat in {*owner.values()}}
    return replace(seats, owner=owner, owns=owns)
