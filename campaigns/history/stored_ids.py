"""The ids inside stored state and log events, which their declared types mark."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

Renumber = Callable[[str, int], int]  # (table, id) -> id

_type_of = cache(inspect.type_info)


def _inside(value: Any, kind: inspect.Type, new: Renumber) -> Any:
    """`kind` is the value's declared type, which marks its ids."""
    if isinstance(value, msgspec.Struct):
        declared = _type_of(type(value))
        assert isinstance(declared, inspect.StructType)
        changes = {f.name: _inside(getattr(value, f.name), f.type, new) for f in declared.fields}
        return msgspec.structs.replace(value, **changes)
    match kind, value:
        case inspect.Metadata(extra={"table": table}), int():
            return new(table, value)
        case inspect.UnionType(types=options), _:
            for option in options:
                value = _inside(value, option, new)
        case inspect.VarTupleType(item_type=item), tuple():
            return tuple(_inside(each, item, new) for each in value)
        case inspect.TupleType(item_types=items), tuple():
            return tuple(_inside(each, item, new) for each, item in zip(value, items, strict=True))
        case inspect.DictType(key_type=key, value_type=item), dict():
            return {_inside(k, key, new): _inside(each, item, new) for k, each in value.items()}
    return value


def renumbered(value: Any, kind: Any, new: Renumber) -> Any:
    return _inside(value, _type_of(kind), new)


def ids_in(value: msgspec.Struct) -> dict[str, list[int]]:
    """By their table, in the order that they stand in."""
    found: dict[str, list[int]] = defaultdict(list)

    def note(table: str, pk: int) -> int:
        found[table].append(pk)
        return pk

    renumbered(value, type(value), note)
    return found
