"""A rulebook as the keys of a file, and a file's rules taken into a rulebook."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar, get_args

import msgspec

from rules.errors import RuleError
from rules.sixten.house import checking, copies, notation
from rules.sixten.house.kinds import IN_ORDER_OF_USE, EntryKind, by_id
from rules.sixten.house.notation import folded, quoted
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import HouseEntries, Rulebook
from rules.sixten.house.written import (
    WRITTEN,
    AnyWritten,
    WrittenPrice,
    read_entry,
    write_entry,
)
from rules.sixten.house.written_effect import WrittenEffect, by_name
from rules.state import LabelledEnum
from rules.wording import listed

S = TypeVar("S", bound=msgspec.Struct)

OPTIONS = "options"


def written(rulebook: Rulebook) -> dict[str, Any]:
    """A removed entry that others still name is in it, or they could not be read."""
    house = copies.with_removed(rulebook.house, rulebook.house)
    lists = {}
    for kind in EntryKind:
        by_names: dict[str, AnyWritten] = {}
        for entry in kind.among(house):
            by_names.setdefault(folded(entry.name), write_entry(entry, by_name))
        lists[kind.value] = list(by_names.values())
    return {OPTIONS: rulebook.options, **lists}


def taken_into(rulebook: Rulebook, rules: Mapping[str, Any], new_id: Callable[[], str]) -> Rulebook:
    """Entries are added, or take the place of those with their id or name. None is removed."""
    _check_keys(rules, [OPTIONS, *EntryKind])
    with checking.about("The Options"):
        given = _object(rules.get(OPTIONS, {}))
        options = _struct(msgspec.structs.asdict(rulebook.options) | given, Options)
        checking.check_options(options)
    house = rulebook.house
    for kind in IN_ORDER_OF_USE:
        house = _with_entries(house, kind, _entries(rules.get(kind, []), kind), new_id)
    house = copies.consistent(house)
    checking.check_house(house)
    return Rulebook(options, house)


def _with_entries(
    house: HouseEntries, kind: EntryKind, given: Sequence[AnyWritten], new_id: Callable[[], str]
) -> HouseEntries:
    entries = {each.id: each for each in kind.among(house)}
    claimed = {each.id for each in given}
    unclaimed = {folded(each.name): each.id for each in entries.values() if each.id not in claimed}
    taken = by_id(house)
    for place, each in enumerate(given, 1):
        if each.id not in entries:
            free = "" if each.id in taken else each.id
            each = each.but(id=unclaimed.get(folded(each.name)) or free or new_id())
        with checking.about(_subject(kind, each.name, place)):
            entries[each.id] = read_entry(each, house)
    return house.but(**{kind.value: tuple(entries.values())})


def _entries(given: Any, kind: EntryKind) -> list[AnyWritten]:
    if not isinstance(given, list):
        raise RuleError(f"“{kind}” must be a list, in square brackets.")
    checking.check_room(kind, len(given))
    entries: list[AnyWritten] = []
    for place, each in enumerate(given, 1):
        name = each.get("name") if isinstance(each, dict) else None
        with checking.about(_subject(kind, name, place)):
            entry = _struct(each, WRITTEN[kind])
            _check_distinct(entry, entries)
        entries.append(entry)
    return entries


def _subject(kind: EntryKind, name: object, place: int) -> str:
    if isinstance(name, str) and name.strip():
        return checking.title(kind, name)
    return f"Number {place} in “{kind}”"


def _check_distinct(entry: AnyWritten, earlier: Sequence[AnyWritten]) -> None:
    for other in earlier:
        if folded(other.name) == folded(entry.name):
            raise RuleError("The file has it twice.")
        if entry.id and other.id == entry.id:
            raise RuleError(f"It has the id of {quoted(other.name)}. A new entry needs no id.")


def _object(given: Any) -> dict[str, Any]:
    """A null counts as a key that is left out."""
    if not isinstance(given, dict):
        raise RuleError("It must be an object, in curly brackets.")
    return {key: value for key, value in given.items() if value is not None}


def _check_keys(given: Collection[str], known: Sequence[str]) -> None:
    for key in given:
        if key not in known:
            raise RuleError(f"There is no key {quoted(key)}. The keys are {listed(known)}.")


def _struct(given: Any, kind: type[S]) -> S:
    given = _object(given)
    _check_keys(given, kind.__struct_fields__)
    values = {}
    for field in msgspec.structs.fields(kind):
        if field.name in given:
            values[field.name] = _value(given[field.name], field.name, field.type)
        elif field.required:
            raise RuleError(f"“{field.name}” is missing.")
    return kind(**values)


def _value(given: Any, key: str, declared: Any) -> Any:
    inner = next(iter(get_args(declared)), declared)
    if inner is WrittenPrice:
        with checking.about(f"“{key}”"):
            return _struct(given, WrittenPrice)
    if inner is WrittenEffect and isinstance(given, list):
        checking.check_effect_count(len(given))
        return tuple(_effect(each, place) for place, each in enumerate(given, 1))
    if issubclass(inner, LabelledEnum):
        try:
            return notation.named(inner, str(given), key, key)
        except RuleError:
            cause = f"“{key}” is {quoted(str(given))}, and must be {listed(inner, 'or')}."
            raise RuleError(cause) from None
    try:
        return msgspec.convert(given, declared, strict=False)
    except msgspec.ValidationError:
        raise RuleError(f"“{key}” must be {_EXPECTED.get(declared, 'a list')}.") from None


def _effect(given: Any, place: int) -> WrittenEffect:
    with checking.about(f"Effect {place}"):
        return _struct(given, WrittenEffect)


_EXPECTED: dict[Any, str] = {
    str: "text, in quotes",
    int: "a whole number",
    bool: "true or false",
    int | str: 'a whole number, or dice like "1d6"',
    tuple[int, ...]: "a list of whole numbers, like [1, 2]",
    tuple[str, ...]: 'a list of names, like ["battle"]',
}
