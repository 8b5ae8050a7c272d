from collections.abc import Callable, Sequence

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns import extensions
from campaigns.emblems.designs import Charge, Colour, Field, design_for
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import MAX_ROWS, Picture, Role, Seat
from characters import events
from characters.game import sheets_of
from characters.models import LOAN_LENGTH, Character, CharacterSheet, SheetNote
from characters.summary import CharacterSummary
from notes import links
from notes.pictures.access import check_still_there
from rules.errors import RuleError


def create(seat: Seat, name: str, sheet: CharacterSheet, key: str = "") -> Character:
    """A new PC belongs to the player who makes it. One that the GM makes is free to take."""
    with write(seat, key) as transaction:
        character = Character(
            campaign=transaction.campaign,
            name=name,
            is_gmc=sheet.is_gmc,
            seat=None if seat.is_gm else seat,
            sheet=sheet,
        )
        return admit(transaction, character)


def admit(transaction: CampaignTransaction, character: Character) -> Character:
    check_room(transaction, 1)
    _check_name(transaction, character, character.name)
    transaction.create(character)
    transaction.log(events.CharacterMade(character.pk), secret=character.is_gmc)
    if not character.is_gmc:
        for welcome in extensions.on_new_pc:
            welcome(transaction, character)
    return character


def check_room(transaction: CampaignTransaction, more: int) -> None:
    if Character.objects.filter(campaign=transaction.campaign).count() + more > MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.")


def edit(
    seat: Seat,
    character: Character,
    name: str | None,
    change: Callable[[Character], CharacterSheet],
    fields: Sequence[str],
) -> Character:
    """`change` gets the character freshly loaded, so play goes on while a form is open."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        if name:
            _check_name(transaction, character, name)
            links.before_rename(transaction.campaign, "character", character.pk, character.name)
            if name != character.name:
                sheets_of(transaction.campaign).before_rename(transaction, character, name)
                for prepare in extensions.before_rename:
                    prepare(transaction, character)
        transaction.update(character, name=name or character.name, sheet=change(character))
        if transaction.changes:
            transaction.log(
                events.CharacterEdited(character.pk, tuple(fields)), secret=character.is_gmc
            )
        return character


def _check_name(transaction: CampaignTransaction, character: Character, name: str) -> None:
    """PCs and GMCs are checked separately, or a refusal would give away a GMC's name."""
    others = Character.objects.filter(campaign=transaction.campaign, is_gmc=character.is_gmc)
    others = others.exclude(pk=character.pk).filter(is_extra=False)
    for taken in others.values_list("name", flat=True):
        if taken.casefold() == name.casefold():
            raise RuleError(f"The name {taken} is taken. Give this one another.", "name")


def delete(seat: Seat, character: Character) -> None:
    with write(seat) as transaction:
        transaction.delete(transaction.fresh(character))
        transaction.log(events.CharacterDeleted(character.pk), secret=character.is_gmc)
        transaction.check()


def restore(transaction: CampaignTransaction, character: Character) -> None:
    check_room(transaction, 1)
    character = transaction.restore(character)
    if reason := character.why_not_restore():
        raise RuleError(reason)
    try:
        _check_name(transaction, character, character.name)
    except RuleError:
        raise RuleError(f"There is another {character} now. Rename that one first.") from None
    transaction.log(events.CharacterRestored(character.pk), secret=character.is_gmc)


def hand_to(seat: Seat, character: Character, player: Seat | None) -> None:
    """The GM gives a PC to anyone. A player can only take one that nobody plays."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        _check_player(character, player)
        if character.owner == player:
            return
        if character.sheet.fate and not seat.is_gm:
            raise RuleError(f"{character} is {character.sheet.fate}.")
        if character.player and not seat.is_gm:
            raise RuleError(f"{character.player} is already playing {character}.")
        transaction.update(character, seat=player)
        transaction.log(events.CharacterHanded(character.pk, player.pk if player else None))


def lend(seat: Seat, character: Character, player: Seat | None) -> None:
    """For an evening, after which the loan ends by itself. The owner can still play the PC."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        _check_player(character, player)
        until = timezone.now() + LOAN_LENGTH if player else None
        transaction.update(character, lent_to=player, lent_until=until)
        transaction.log(events.CharacterLent(character.pk, player.pk if player else None))


def _check_player(character: Character, player: Seat | None) -> None:
    if character.is_gmc or (player and player.role != Role.PLAYER):
        raise PermissionDenied("Only a PC can be handed over, and only to a player.")


def set_portrait(seat: Seat, character: Character, jpeg: bytes | Picture | None) -> None:
    """A new picture, one of the library's, or none."""
    with write(seat) as transaction:
        picture = None
        if isinstance(jpeg, Picture):
            check_still_there(jpeg)
            picture = jpeg
        elif jpeg:
            picture = Picture.objects.create(campaign=transaction.campaign, jpeg=jpeg)
        transaction.update(
            transaction.fresh(character), portrait_id=picture.pk if picture else None
        )
        transaction.log(
            events.CharacterEdited(character.pk, ("portrait",)), secret=character.is_gmc
        )
    for tidy in extensions.after_losing_pictures:
        tidy(seat.campaign)


def change_emblem(
    seat: Seat,
    character: Character,
    colour: Colour | None = None,
    field: Field | None = None,
    charge: Charge | None = None,
) -> None:
    """A part that is not given stays as the seat sees it."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        reader = Viewpoint(transaction.campaign, seat.is_gm)
        seen = design_for(character.name, CharacterSummary.emblem_seen(character, reader))
        design = seen.changed(colour, field, charge)
        if design != seen:
            _set_emblem(transaction, character, str(design))


def reset_emblem(seat: Seat, character: Character) -> None:
    with write(seat) as transaction:
        _set_emblem(transaction, transaction.fresh(character), "")


def _set_emblem(transaction: CampaignTransaction, character: Character, emblem: str) -> None:
    if emblem != character.emblem:
        transaction.update(character, emblem=emblem)
        transaction.log(events.CharacterEdited(character.pk, ("emblem",)), secret=character.is_gmc)


def save_sheet_note(seat: Seat, character: Character, text: str, base: str) -> str:
    """`base` is the text before this edit. If another device has saved since, keep both."""
    with write(seat):
        note, _ = SheetNote.objects.get_or_create(character=character, seat=seat)
        if note.text != base and note.text not in text:
            text = f"{text}\n\n— From another device —\n{note.text}"
        note.text = text
        note.save()
        return text
