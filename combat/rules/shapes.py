"""What the declaration of a stored struct says of its fields, and values built from JSON by it."""

from collections.abc import Sequence
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import Struct, ValidationError
from msgspec import inspect as types

_PLAIN: dict[type[types.Type], tuple[type, ...]] = {
    types.IntType: (int,),
    types.FloatType: (int, float),
    types.StrType: (str,),
    types.BoolType: (bool,),
    types.NoneType: (type(None),),
}


class Field(Struct, frozen=True):
    name: str
    kind: types.Type
    default: Any
    # Its words: its title, or else its name.
    label: str
    titled: bool
    tally: bool
    up_to: str
    unspoken: bool

    @property
    def words(self) -> str:
        """Its label in the middle of a sentence."""
        return self.label if self.titled or self.label[:2].isupper() else self.label.lower()


def label(name: str) -> str:
    """A field's name as people read it: "HP marked"."""
    return " ".join("HP" if word.lower() == "hp" else word for word in name.capitalize().split("_"))


def bare(kind: types.Type) -> types.Type:
    return bare(kind.type) if isinstance(kind, types.Metadata) else kind


def options(kind: types.Type) -> tuple[types.Type, ...]:
    """The members of a union, or else the one type."""
    if type(kind) is types.Metadata:
        return options(kind.type)
    return tuple(map(bare, kind.types)) if type(kind) is types.UnionType else (kind,)


shape = cache(types.type_info)


def class_of(struct: types.StructType) -> Any:
    """Less the sheet that a generic one is given."""
    return getattr(struct.cls, "__origin__", struct.cls)


def _field(declared: types.Field) -> Field:
    noted = declared.type if isinstance(declared.type, types.Metadata) else types.Metadata(declared.type)
    extra, title = noted.extra or {}, (noted.extra_json_schema or {}).get("title", "")
    return Field(
        name=declared.name,
        kind=bare(declared.type),
        default=declared.default,
        label=title or label(declared.name),
        titled=bool(title),
        tally=extra.get("tally", False),
        up_to=extra.get("up_to", ""),
        unspoken=extra.get("unspoken", False),
    )


def _declared(struct: Any) -> tuple[types.Field, ...]:
    declared = shape(struct)
    assert isinstance(declared, types.StructType)
    return declared.fields


@cache
def kinds_by_name(struct: Any) -> dict[str, types.Type]:
    """The type of each of a class's fields, under its name in JSON."""
    return {field.encode_name: field.type for field in _declared(struct)}


@cache
def _fields(struct: Any) -> tuple[Field, ...]:
    return tuple(map(_field, _declared(struct)))


@cache
def capped(struct: Any) -> tuple[Field, ...]:
    """Those of a class's fields that go up to another."""
    return tuple(field for field in _fields(struct) if field.up_to)


def fields(struct: Struct) -> tuple[Field, ...]:
    return _fields(struct.__class__)


def unlike(old: Sequence[Any], new: Sequence[Any]) -> list[int]:
    """Where two of one length differ. What they share is passed over by identity."""
    return [at for at in compress(count(), map(is_not, old, new)) if old[at] != new[at]]


def built(value: Any, kind: types.Type, at: str = "") -> Any:
    """As `msgspec.convert`, but blind to bounds, so that what was stored under looser ones still opens."""
    for option in options(kind):
        if type(value) in _PLAIN.get(type(option), ()):
            return value
        match option, value:
            case types.LiteralType(values=values), str() | int() if value in values:
                return value
            case types.EnumType(cls=cls), str() | int() if value in [member.value for member in cls]:
                return cls(value)
            case types.VarTupleType(item_type=item), list():
                return tuple(built(one, item, at) for one in value)
            case types.TupleType(item_types=items), list() if len(items) == len(value):
                return tuple(built(one, item, at) for one, item in zip(value, items, strict=True))
            case types.DictType(value_type=item), dict():
                return {name: built(one, item, at) for name, one in value.items()}
            case types.StructType() as struct, dict() if _is_tagged(value, struct):
                return _struct(value, struct, at)
    raise ValidationError(f"{at or 'a record'} cannot be {ascii(value)[:40]}")


def _is_tagged(value: dict[str, Any], struct: types.StructType) -> bool:
    return not struct.tag_field or value.get(struct.tag_field) == struct.tag


def _struct(value: dict[str, Any], struct: types.StructType, at: str) -> Any:
    given = {}
    for field in struct.fields:
        place = f"{at}.{field.encode_name}" if at else field.encode_name
        if field.encode_name in value:
            given[field.name] = built(value[field.encode_name], field.type, place)
        elif field.required:
            raise ValidationError(f"{place} is missing")
    return class_of(struct)(**given)
