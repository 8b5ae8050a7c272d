"""From what the GM taps to what the table may be shown of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from campaigns.errors import Stale
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.summary import CharacterSummary
from notes import pictures
from notes.access import titled
from notes.models import Note
from rules.errors import RuleError
from scenes.models import Appearance
from showing.models import Sort, Subject


class Kind(StrEnum):
    NOTE = "note"
    MAP = "map"
    PICTURE = "picture"
    PERSON = "person"


@dataclass(frozen=True)
class Choice:
    """As a GM's button names it."""

    kind: Kind
    id: int


def note_of(seat: Seat, choice: Choice) -> Note:
    note = titled(seat).defer("folded", "folded_secrets").filter(pk=choice.id).first()
    if note is None:
        raise Stale("That page is in the bin, or no longer there.")
    if choice.kind is Kind.MAP and (note.map_id is None or not _has_picture(seat, note.map_id)):
        raise Stale(f"“{note}” has no map now.")
    return note


def _has_picture(seat: Seat, pk: int) -> bool:
    return pictures.visible(seat).filter(pk=pk).exists()


def character_of(campaign: Campaign, choice: Choice) -> Character | None:
    return Character.objects.filter(campaign=campaign, pk=choice.id).first()


def _planned_alias(character: Character) -> str:
    """An extra can carry a GMC's true name, and have the false one only in its scene."""
    if character.met or not character.is_extra:
        return ""
    planned = Appearance.objects.filter(character=character, entered=None, alias__gt="")
    return planned.values_list("alias", flat=True).first() or ""


def of_character(campaign: Campaign, character: Character, to_all: bool) -> Subject:
    """Only a face, of someone in disguise, an extra, or a GMC whom only some are to see."""
    table = Viewpoint(campaign, is_gm=False)
    mask = table.mask(character.pk)
    if mask and mask.alias:
        return Subject(
            Sort.FACE, name=mask.alias, emblem=CharacterSummary.emblem_seen(character, table)
        )
    if alias := character.alias or _planned_alias(character):
        return Subject(Sort.FACE, name=alias)
    if character.is_extra or (character.is_gmc and not character.met and not to_all):
        emblem = CharacterSummary.emblem_seen(character, table)
        portrait = character.portrait_id
        return Subject(Sort.FACE, picture_id=portrait, name=character.name, emblem=emblem)
    return Subject(Sort.PERSON, character_id=character.pk)


def unchecked(campaign: Campaign, choice: Choice) -> list[Subject]:
    """All that it may have been shown as, with what the TV would get first."""
    match choice.kind:
        case Kind.NOTE | Kind.MAP:
            return [Subject(Sort(choice.kind), note_id=choice.id)]
        case Kind.PICTURE:
            return [Subject(Sort.PICTURE, picture_id=choice.id)]
        case Kind.PERSON:
            character = character_of(campaign, choice)
            if character is None:
                return []
            both = [of_character(campaign, character, to_all) for to_all in (True, False)]
            return list(dict.fromkeys(both))
    assert_never(choice.kind)


def checked(campaign: Campaign, seat: Seat, choice: Choice, to_all: bool) -> Subject:
    """Inside a `write`, whose campaign it takes."""
    if choice.kind is Kind.PERSON:
        character = character_of(campaign, choice)
        if character is None:
            raise Stale("That character is in the bin, or no longer there.")
        if Appearance.objects.filter(character=character, present=True, hidden=True).exists():
            raise RuleError(f"{character} is hidden from the table. Reveal them first.")
        return of_character(campaign, character, to_all)
    if choice.kind is not Kind.PICTURE:
        note_of(seat, choice)
    elif not _has_picture(seat, choice.id):
        raise Stale("That picture is in the bin, or no longer there.")
    return unchecked(campaign, choice)[0]
