"""A record's change as a patch: a list of edits, each at a dotted path such as "sheet.armors.0.marked".

An edit is [path, value], or [path, start, stop, items] to replace a stretch of a tuple.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

from msgspec import Struct, ValidationError
from msgspec import inspect as types
from msgspec.structs import astuple, force_setattr

from combat.rules import shapes

Edit = list[Any]


def between(old: Struct | None, new: Struct | None) -> list[Edit] | None:
    """The patch that makes `new` of `old`, if both are there."""
    return [*_edits(old, new, "")] if old and new else None


def _edits(old: Any, new: Any, path: str) -> Iterator[Edit]:
    stem = f"{path}." if path else ""
    if isinstance(new, Struct) and type(old) is type(new):
        was, now = astuple(old), astuple(new)
        for at in shapes.unlike(was, now):
            yield from _edits(was[at], now[at], stem + new.__struct_fields__[at])
    elif type(new) is not tuple or type(old) is not tuple:
        yield [path, new]
    elif len(old) == len(new):
        for at in shapes.unlike(old, new):
            yield from _edits(old[at], new[at], f"{stem}{at}")
    else:
        start = _alike(old, new)
        end = _alike(old[start:][::-1], new[start:][::-1])
        yield [path, start, len(old) - end, new[start : len(new) - end]]


def _alike(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    """How many items both begin with."""
    unlike = (n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was is not now and was != now)
    return next(unlike, min(len(old), len(new)))


def applied(record: Any, kind: Any, patch: list[Any]) -> Any:
    """A record of a kind, with a patch as JSON gave it. One that does not fit raises ValidationError."""
    for edit in patch:
        if type(edit) is not list or len(edit) not in (2, 4) or type(edit[0]) is not str:
            raise ValidationError(f"{ascii(edit)[:40]} is not an edit")
        record = _edited(record, shapes.shape(kind), iter(edit[0].split(".")), edit)
    return record


def _edited(value: Any, kind: types.Type, steps: Iterator[str], edit: Edit) -> Any:
    step = next(steps, None)
    if step is None and len(edit) == 2:
        return shapes.built(edit[1], kind, edit[0])
    for option in shapes.options(kind):
        if type(option) is types.StructType:
            if step and type(value) is shapes.class_of(option) and step in value.__struct_fields__:
                inner = option.fields[value.__struct_fields__.index(step)].type
                # Not `replace`, which would run any `__post_init__` on a struct that is half patched.
                changed = copy(value)
                force_setattr(changed, step, _edited(getattr(value, step), inner, steps, edit))
                return changed
        elif type(value) is tuple and isinstance(option, types.VarTupleType | types.TupleType):
            return _edited_items(value, option, step, steps, edit)
    raise _misfit(edit)


def _edited_items(
    items: tuple[Any, ...],
    kind: types.VarTupleType | types.TupleType,
    step: str | None,
    steps: Iterator[str],
    edit: Edit,
) -> tuple[Any, ...]:
    match edit:
        case [path, int(start), int(stop), new] if step is None and 0 <= start <= stop <= len(items):
            if isinstance(kind, types.VarTupleType):
                return (*items[:start], *shapes.built(new, kind, path), *items[stop:])
        case _ if step and step.isdecimal() and len(step) < 7 and (at := int(step)) < len(items):
            item = kind.item_types[at] if isinstance(kind, types.TupleType) else kind.item_type
            return (*items[:at], _edited(items[at], item, steps, edit), *items[at + 1 :])
    raise _misfit(edit)


def _misfit(edit: Edit) -> ValidationError:
    return ValidationError(f"there is no {ascii(edit[0])[:60]} to change")
