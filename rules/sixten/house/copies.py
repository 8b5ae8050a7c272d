"""Whatever uses a house entry holds a copy of it. This keeps those equal to the campaign's own."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from rules.sixten.conditions import Condition, ConditionKind, HouseCondition
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.kinds import IN_ORDER_OF_USE, AnyEntry, by_id
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written_effect import is_one_off
from rules.sixten.skills import HouseCategory

T = TypeVar("T")

Originals = Mapping[str, HouseEntry]  # by id


def up_to_date(state: T, house: HouseEntries) -> T:
    """Any state, with each copy as the campaign has it now. Those of removed entries stay."""
    return rewritten(state, by_id(house))


def rewritten(state: T, originals: Originals) -> T:
    found: T = _rewritten(state, originals) if originals else state
    return found


def _rewritten(value: Any, originals: Originals) -> Any:
    if isinstance(value, HouseEntry) and type(originals.get(value.id)) is type(value):
        return originals[value.id]
    if isinstance(value, msgspec.Struct):
        return _inside(value, originals)
    if isinstance(value, tuple | frozenset):
        return type(value)(_rewritten(each, originals) for each in value)
    if isinstance(value, dict):
        return {key: _rewritten(each, originals) for key, each in value.items()}
    return value


def _inside(struct: msgspec.Struct, originals: Originals) -> Any:
    fields = {
        name: _rewritten(getattr(struct, name), originals) for name in struct.__struct_fields__
    }
    # A category that moves to another Skill takes along whatever pairs it with its Skill.
    if isinstance(fields.get("field"), HouseCategory) and fields.get("skill"):
        fields["skill"] = fields["field"].skill
    # What a herb leaves on a sheet has only the herb's id and words.
    if isinstance(struct, Condition) and struct.name and (herb := originals.get(struct.herb)):
        fields["name"] = herb.name
        if struct.kind is ConditionKind.HOUSE_HERB:
            fields["text"] = herb.text
    return msgspec.structs.replace(struct, **fields)


def consistent(house: HouseEntries) -> HouseEntries:
    """With the copies that its entries hold of each other up to date."""
    originals: dict[str, HouseEntry] = {}
    for kind in IN_ORDER_OF_USE:
        entries = tuple(_inside(entry, originals) for entry in kind.among(house))
        originals |= {entry.id: entry for entry in entries}
        house = house.but(**{kind.value: entries})
    return house


def held_in(value: Any) -> Iterator[AnyEntry]:
    """Every copy inside a value, at any depth."""
    if isinstance(value, AnyEntry):
        yield value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple | frozenset):
        for each in value:
            yield from held_in(each)


def changed_ids(before: HouseEntries, after: HouseEntries) -> set[str]:
    """New entries count, since sheets may hold one from before it was removed."""
    old = by_id(before)
    return {entry.id for entry in by_id(after).values() if old.get(entry.id) != entry}


def with_removed(house: HouseEntries, holder: Any) -> HouseEntries:
    """With the conditions and categories that `holder` still names, though they were removed."""
    known = by_id(house)
    gone = {each.id: each for each in held_in(holder) if each.id not in known}.values()
    conditions = (
        each for each in gone if isinstance(each, HouseCondition) and not is_one_off(each)
    )
    categories = (each for each in gone if isinstance(each, HouseCategory))
    return house.but(
        conditions=(*house.conditions, *conditions), categories=(*house.categories, *categories)
    )
