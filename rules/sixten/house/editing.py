"""Adding, changing and removing a campaign's entries."""

from rules.errors import RuleError
from rules.sixten.house import checking, copies
from rules.sixten.house.kinds import AnyEntry, EntryKind, by_id
from rules.sixten.house.rulebook import HouseEntries


def with_entry(house: HouseEntries, entry: AnyEntry) -> HouseEntries:
    """In place of the one with its id, or else at the end of its list."""
    kind = EntryKind.of(entry)
    entries = {each.id: each for each in kind.among(house)} | {entry.id: entry}
    if type(by_id(house).get(entry.id, entry)) is not type(entry):
        raise RuleError("An entry of another kind has that id.")
    checking.check_room(kind, len(entries))
    checking.check_entry(entry)
    checking.check_beside(entry, (each for each in entries.values() if each.id != entry.id))
    return copies.consistent(house.but(**{kind.value: tuple(entries.values())}))


def without(house: HouseEntries, kind: EntryKind, entry_id: str) -> HouseEntries:
    kept = tuple(each for each in kind.among(house) if each.id != entry_id)
    return house.but(**{kind.value: kept})
