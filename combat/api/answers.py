"""What the API says of a table, its commands and its log. All of it has been through `visibility`."""

import inspect
from functools import cache
from typing import Any

import msgspec

from combat.history import undo
from combat.history.entries import UNDO, Entry
from combat.rules.records import Character
from combat.rules.rulebook import Rulebook
from combat.screens import visibility
from combat.screens.view import Scene, View
from combat.screens.visibility import Viewer


def _character(seen: Any, scene: Scene, viewer: Viewer) -> dict[str, Any]:
    told: dict[str, Any] = msgspec.to_builtins(seen)
    if isinstance(seen, Character):
        left, total = seen.sheet.health
        sheet = visibility.fields(msgspec.to_builtins(seen.sheet.facts()), viewer, scene.table)
        told |= {"status": seen.status, "health": {"left": left, "of": total}, "sheet": sheet}
    return told


def table(scene: Scene, viewer: Viewer) -> dict[str, Any]:
    view = View(scene, viewer)
    others = (
        kind for kind, shape in scene.book.kinds.items() if kind != Character.kind and not shape.unspoken
    )
    return {
        "campaign": view.title,
        "rulebook": scene.book.key,
        "seq": scene.seq,
        "role": viewer.role,
        "plays": view.own_keys,
        "characters": [_character(seen, scene, viewer) for seen in view.all(Character.kind)],
        "records": {
            kind: [visibility.fields(msgspec.to_builtins(r), viewer, scene.table, r.parties) for r in seen]
            for kind in others
            if (seen := view.all(kind))
        },
    }


def entry(written: Entry, scene: Scene, viewer: Viewer, undone: bool = False) -> dict[str, Any] | None:
    if not (receipt := visibility.receipt(written, viewer, scene.table, undone)):
        return None
    return {"seq": written.seq, "at": written.at, "lines": receipt.lines, "undone": undone}


@cache
def commands(book: Rulebook, gm: bool) -> dict[str, Any]:
    """Those that a GM, or a player, may send. Their arguments are given as JSON Schema."""
    listed = {
        name: (command.arguments, inspect.getdoc(command.handler) or "")
        for name, command in book.commands.items()
        if gm or not command.gm_only
    }
    listed[UNDO] = undo.Arguments, inspect.getdoc(undo.Arguments) or ""
    told = {}
    for name, (arguments, about) in sorted(listed.items()):
        schema = msgspec.json.schema(arguments)
        own = schema["$defs"].pop(schema["$ref"].rpartition("/")[2])
        told[name] = {"about": about, "args": own | ({"$defs": schema["$defs"]} if schema["$defs"] else {})}
    return told
