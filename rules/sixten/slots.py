"""Filling and emptying Love, Hate and memory slots."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from rules.errors import RuleError
from rules.sixten.moods import BANS, Mood
from rules.sixten.sheet import Pc, Sheet, Slot
from rules.sixten.skills import Skill
from rules.state import CharacterId, State

MAX_MEMORY_ARMOR = 3

S = TypeVar("S", Pc, Sheet)


def noun(skill: Skill) -> str:
    return "memory" if skill is Skill.OBSERVATION else skill.label


def filled(sheet: Sheet, skill: Skill) -> list[Slot]:
    return [slot for slot in sheet.slots.get(skill, ()) if slot.text]


def why_not_recall(sheet: Sheet) -> str:
    is_banned = BANS.get(sheet.mood) is Skill.OBSERVATION
    return f"Memory slots cannot be used while {sheet.mood.label}." if is_banned else ""


def usable_memories(sheet: Sheet) -> list[Slot]:
    return [] if why_not_recall(sheet) else filled(sheet, Skill.OBSERVATION)


def armor_from(sheet: Sheet, named: Collection[str]) -> int:
    """What the memories with these texts take off a blow to Skep or Eq."""
    if named and (reason := why_not_recall(sheet)):
        raise RuleError(reason)
    held = {find(sheet, Skill.OBSERVATION, text) for text in named}
    if len(held) > MAX_MEMORY_ARMOR:
        raise RuleError(f"At most {MAX_MEMORY_ARMOR} memories can count.")
    return len(held)


def memory_armor(sheet: Sheet) -> int:
    """The most memories that the GM can accept against a blow to Skep or Eq."""
    return min(MAX_MEMORY_ARMOR, len(usable_memories(sheet)))


def why_not_fill(sheet: Pc, skill: Skill) -> str:
    if BANS.get(sheet.mood) is skill:
        return f"Memory slots cannot be used while {sheet.mood.label}"
    return "" if Slot() in sheet.slots.get(skill, ()) else f"No {noun(skill)} slot is open"


def check_entry(entry: Slot, beside: Iterable[Slot]) -> None:
    """Nobody is in two slots of one kind, under any name."""
    for slot in beside:
        is_same = entry.character is not None and slot.character == entry.character
        is_same_note = bool(entry.note) and slot.note == entry.note
        if is_same or is_same_note or slot.holds(None, entry.text):
            raise RuleError(f"{entry.text} already has one of those slots.", "text")


def check_not_self(entry: Slot, owner: str) -> None:
    if entry.holds(None, owner):
        raise RuleError("A slot is for someone or something else.", "text")


def check_own_name(sheet: Sheet, name: str) -> None:
    """For a PC who is renamed."""
    for skill in (Skill.LOVE, Skill.HATE):
        if any(slot.text and slot.holds(None, name) for slot in sheet.slots.get(skill, ())):
            raise RuleError(f"{name} is in one of their own {noun(skill)} slots.", "name")


def check_all(entries: Sequence[Slot], owner: str) -> None:
    """For a PC's slots of one kind that are filled all at once."""
    for place, entry in enumerate(entries):
        check_not_self(entry, owner)
        check_entry(entry, entries[:place])


def fill(sheet: Pc, skill: Skill, entry: Slot) -> Pc:
    """Filling an open slot is free. A new love forces Rhapsodic in the PC's next scene."""
    check_entry(entry, filled(sheet, skill))
    if reason := why_not_fill(sheet, skill):
        raise RuleError(f"{reason}.", "text")
    sheet = swap(sheet, skill, Slot(), entry)
    return sheet.but(next_mood=Mood.RHAPSODIC) if skill is Skill.LOVE else sheet


def find(sheet: Sheet, skill: Skill, text: str) -> Slot:
    for slot in filled(sheet, skill):
        if slot.text == text:
            return slot
    raise RuleError(f"{text} is in no {noun(skill)} slot now.")


def swap(sheet: S, skill: Skill, old: Slot, new: Slot) -> S:
    slots = list(sheet.slots[skill])
    slots[slots.index(old)] = new
    return sheet.but(slots={**sheet.slots, skill: tuple(slots)})


def relinked(sheet: Sheet, alias: str, character: int) -> Sheet:
    """Point the slots that name a stranger at the character that the stranger turns out to be."""

    def linked(slot: Slot) -> Slot:
        unlinked = slot.is_only_text and slot.holds(None, alias)
        return slot.but(character=character) if unlinked else slot

    return with_each(sheet, linked)


def with_each(sheet: Sheet, change: Callable[[Slot], Slot]) -> Sheet:
    return sheet.but(slots={skill: tuple(map(change, held)) for skill, held in sheet.slots.items()})


def as_the_table_knows(sheet: Sheet) -> Sheet:
    return with_each(sheet, lambda slot: slot if slot.known else Slot())


class Renaming(State, frozen=True):
    character: CharacterId
    old: str
    new: str
    owns_name: bool  # a slot that holds only the old name means this character

    def on_sheet(self, sheet: Sheet) -> Sheet:
        """Beside a slot that is known to be this character's, a namesake is someone else."""

        def followed(held: tuple[Slot, ...]) -> tuple[Slot, ...]:
            is_linked = any(slot.character == self.character for slot in held)
            return tuple(map(self.but(owns_name=self.owns_name and not is_linked).on, held))

        return sheet.but(slots={skill: followed(held) for skill, held in sheet.slots.items()})

    def on(self, slot: Slot) -> Slot:
        by_name = self.owns_name and slot.is_only_text and slot.holds(None, self.old)
        if by_name or slot.character == self.character:
            return slot.but(text=self.new, character=self.character)
        return slot
