"""Every stored field is declared in a way that bounds, patches and undo can follow."""

import pytest
from msgspec import inspect as types

from combat.rules import shapes
from combat.rules.registry import RULEBOOKS

PLAIN = (types.IntType, types.FloatType, types.BoolType, types.NoneType, types.LiteralType, types.EnumType)


def faults(kind, place, met):
    for option in shapes.options(kind):
        match option:
            case types.StructType() if option.cls not in met:
                met.add(option.cls)
                name = shapes.class_of(option).__name__
                for field in option.fields:
                    if field.name != field.encode_name:
                        yield f"{name}.{field.name} is stored under another name"
                    if field.name != "key":
                        yield from faults(field.type, f"{name}.{field.name}", met)
            case types.StrType() | types.VarTupleType() | types.DictType() if not option.max_length:
                yield f"{place} has no max_length"
            case types.VarTupleType():
                yield from faults(option.item_type, place, met)
            case types.DictType():
                yield from faults(option.value_type, place, met)
            case types.TupleType():
                for item in option.item_types:
                    yield from faults(item, place, met)
            case _ if not isinstance(option, (*PLAIN, types.StrType, types.StructType)):
                yield f"{place} is a {type(option).__name__}"


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_stored_text_and_list_is_bounded_and_of_a_type_that_patches_carry(rulebook):
    met = set()
    kinds = RULEBOOKS[rulebook].kinds
    assert [fault for name, kind in kinds.items() for fault in faults(shapes.shape(kind), name, met)] == []
