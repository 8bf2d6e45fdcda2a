"""Commands are plain functions. Their annotations check what arrives from a form or a program."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import inspect as types

from combat.rules import shapes
from combat.rules.fields import UNSTORABLE
from combat.rules.refusal import Refusal
from combat.rules.turn import Turn

Handler = TypeVar("Handler", bound=Callable[..., None])
T = TypeVar("T", bound=msgspec.Struct)
# As people type one, or copy it from a sheet: "+2", "05", or with a printer's minus.
_WHOLE_NUMBER = re.compile(r"(?:\+|([-−–]))? *([0-9]{1,9})")
_ANY = types.AnyType()


class Command:
    def __init__(self, handler: Callable[..., None], *, gm_only: bool) -> None:
        self.handler = handler
        self.gm_only = gm_only

    @cached_property
    def arguments(self) -> type[msgspec.Struct]:
        hints = get_type_hints(self.handler, include_extras=True)
        _, *parameters = inspect.signature(self.handler).parameters.values()
        fields: list[Any] = [
            (p.name, hints[p.name]) if p.default is p.empty else (p.name, hints[p.name], p.default)
            for p in parameters
        ]
        return msgspec.defstruct("Arguments", fields, kw_only=True, forbid_unknown_fields=True)

    def __call__(self, turn: Turn, arguments: Mapping[str, Any]) -> None:
        if self.gm_only and not turn.actor.gm:
            raise Refusal("Only the GM can do that.")
        self.handler(turn, **msgspec.structs.asdict(checked(arguments, self.arguments)))


class Commands(dict[str, Command]):
    """A module's commands, by name. One open to players still asks the turn whom they may touch."""

    def gm(self, handler: Handler) -> Handler:
        self[handler.__name__] = Command(handler, gm_only=True)
        return handler

    def anyone(self, handler: Handler) -> Handler:
        self[handler.__name__] = Command(handler, gm_only=False)
        return handler


def gathered(*modules: ModuleType) -> dict[str, Command]:
    return {name: command for module in modules for name, command in module.commands.items()}


def checked(values: Mapping[str, Any], shape: type[T]) -> T:
    """Convert loose values, such as a form's strings, or refuse in words that name the field."""
    try:
        return msgspec.convert(_tidy(values, shapes.shape(shape)), shape, strict=False)
    except msgspec.ValidationError as error:
        raise _explained(str(error), shape) from None


def _tidy(value: Any, kind: types.Type, depth: int = 4) -> Any:
    if isinstance(value, int):
        return value
    kind = _unwrapped(kind)
    if isinstance(value, str):
        text = UNSTORABLE.sub("", value).strip()
        if isinstance(kind, types.IntType) and (number := _WHOLE_NUMBER.fullmatch(text)):
            return -int(number[2]) if number[1] else int(number[2])
        return text
    if depth and isinstance(value, list | tuple):
        return [_tidy(item, _unwrapped(kind, containers=True), depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        fields, other = _fields(kind), kind.value_type if isinstance(kind, types.DictType) else _ANY
        return {
            name if name in fields else _tidy(name, _ANY): _tidy(item, fields.get(name, other), depth - 1)
            for name, item in value.items()
        }
    return value


def _fields(kind: types.Type) -> dict[str, types.Type]:
    return shapes.kinds_by_name(kind.cls) if isinstance(kind, types.StructType) else {}


def _explained(error: str, shape: type[msgspec.Struct]) -> Refusal:
    # Of a field inside another, such as armor.major, the inner one is named last.
    path = re.findall(r"\.(\w+)", error.partition("`$")[2]) + re.findall(r"field `(.*?)`", error)
    kind = shapes.shape(shape)
    for name in path:
        fields = _fields(_unwrapped(kind, containers=True))
        if name not in fields:
            return Refusal(f"There is nothing called “{name[:40]}” to set here.")
        kind = fields[name]
    if not path:
        return Refusal(f"{error}.")
    if path == ["targets"]:
        return Refusal("Choose who first.", "targets")
    return Refusal(f"{shapes.label(path[-1])} {_wanted(_unwrapped(kind))}.", ".".join(path))


def _unwrapped(kind: types.Type, containers: bool = False) -> types.Type:
    if isinstance(kind, types.Metadata):
        return _unwrapped(kind.type, containers)
    if isinstance(kind, types.UnionType) and kind.includes_none:
        return _unwrapped(kind.types[0], containers)
    if containers and isinstance(kind, types.CollectionType):
        return _unwrapped(kind.item_type, containers)
    return kind


def _wanted(kind: types.Type) -> str:
    match kind:
        case types.IntType(ge=int(least), le=int(most)):
            return f"must be a whole number from {least} to {most}"
        case types.IntType():
            return "must be a whole number"
        case types.StrType(min_length=least, max_length=int(most)):
            return f"must be text of {f'1 to {most}' if least else f'at most {most}'} characters"
        case types.LiteralType(values=values):
            return f"must be one of: {', '.join(map(str, filter(None, values)))}"
        case types.BoolType():
            return "must be true or false"
        case types.UnionType():
            return "must be a number, or dice such as 2d8+3"
        case types.CollectionType(item_type=item, min_length=least, max_length=most):
            size = f" of {least or 0} to {most}" if most else ""
            return f"must be a list{size}, and each {_wanted(_unwrapped(item))}"
    return "must be filled in correctly"
