"""A record's change as a patch: a list of edits, each at a dotted path such as "sheet.armors.0.marked".

An edit is [path, value], or [path, start, stop, items] to replace a stretch of a tuple.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, ValidationError
from msgspec import inspect as types
from msgspec.structs import astuple, replace

from combat.rules import shapes

Edit = list[Any]


def between(old: Any, new: Any, path: str = "") -> Iterator[Edit]:
    """The edits that make `new` of `old`. What the two share is passed over by identity."""
    stem = f"{path}." if path else ""
    if isinstance(new, Struct) and type(old) is type(new):
        for name, was, now in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True):
            if was is not now and was != now:
                yield from between(was, now, stem + name)
    elif type(new) is not tuple or type(old) is not tuple:
        yield [path, new]
    elif len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            if was is not now and was != now:
                yield from between(was, now, f"{stem}{index}")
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
        match edit:
            case [str(path), _] | [str(path), int(), int(), list()]:
                record = _edited(record, shapes.shape(kind), path.split("."), edit)
            case _:
                raise ValidationError(f"{ascii(edit)[:40]} is not an edit")
    return record


def _edited(value: Any, kind: types.Type, steps: list[str], edit: Edit) -> Any:
    if not steps and len(edit) == 2:
        return shapes.built(edit[1], kind, edit[0])
    for option in shapes.options(kind):
        match option:
            case types.VarTupleType() if isinstance(value, tuple) and not steps:
                path, start, stop, items = edit
                if 0 <= start <= stop <= len(value):
                    return value[:start] + shapes.built(items, option, path) + value[stop:]
            case types.VarTupleType() | types.TupleType() if isinstance(value, tuple) and steps:
                if steps[0].isdecimal() and len(steps[0]) < 7 and (at := int(steps[0])) < len(value):
                    item = option.item_types[at] if isinstance(option, types.TupleType) else option.item_type
                    return (*value[:at], _edited(value[at], item, steps[1:], edit), *value[at + 1 :])
            case types.StructType() if steps and type(value) is shapes.class_of(option):
                if (name := steps[0]) in value.__struct_fields__:
                    inner = option.fields[value.__struct_fields__.index(name)].type
                    return replace(value, **{name: _edited(getattr(value, name), inner, steps[1:], edit)})
    raise ValidationError(f"there is no {ascii(edit[0])[:60]} to change")
