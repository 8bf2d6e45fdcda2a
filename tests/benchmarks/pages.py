"""Every page and panel of a campaign, for the host, the GM, a player and the TV."""

from statistics import median

from combat.rules.table import kind_of
from combat.screens import panels, visibility
from tests.benchmarks import heavy
from tests.benchmarks.tables import timed

SEAT_PAGES = "log people displays tokens recap recap.html import paper export/roster.csv export/log.csv"


def _panels(book, table, viewer):
    """Each panel's address, with one record of every sort that has any."""
    seen = (visibility.record(record, viewer, table) for record in table.records.values())
    sorts = {(kind_of(r.key), getattr(r, "foe", False)): r for r in reversed([*filter(None, seen)])}
    for about in (None, *sorts.values()):
        for name in panels.available(book, gm=viewer.gm, about=about):
            yield name, f"panel/{name}/{about.key}" if about else f"panel/{name}"


def spread(label, times):
    """The median of some named times, and the slowest with its name."""
    slowest = max(times, key=times.get)
    return {f"{label}_median_ms": median(times.values()), f"{label}_slowest_{slowest}_ms": times[slowest]}


def measure(label, book, table, host, gm, player, key):
    def time(device, path):
        return timed(lambda: device.get(path), 3)

    pages = {name: time(gm, gm.home + name) for name in SEAT_PAGES.split()}
    pages |= {"front": time(gm, "/"), "join": time(gm, gm.link("join"))}
    pages |= {"host": time(host, "/host/"), "display": time(tv := heavy.television(gm), tv.home)}
    viewers = {gm: visibility.GM, player: visibility.Viewer("player", "one", frozenset([key]))}
    opened = {
        f"{viewer.role}_{name}": time(device, device.home + path)
        for device, viewer in viewers.items()
        for name, path in _panels(book, table, viewer)
    }
    screens = {f"{label}_dashboard_ms": time(gm, gm.home), f"{label}_sheet_ms": time(player, player.home)}
    return screens | spread(f"{label}_page", pages) | spread(f"{label}_panel", opened)
