"""A PC as a file, and bringing one into another campaign."""

from codecs import BOM_UTF8
from io import BytesIO
from typing import Annotated, Generic, TypeVar

import msgspec

from accounts.models import NAME_LENGTH
from archives import file_types, pictures, validation
from archives.events import TurnedAway
from archives.models import Application
from archives.unpacking import NUL, check_format, reading
from campaigns import games, images
from campaigns.emblems.designs import Design
from campaigns.forms import NameField
from campaigns.history.transaction import write
from campaigns.models import Campaign, Picture, Seat
from characters import actions
from characters.game import sheets_of
from characters.models import MAX_NOTES, Character, CharacterSheet, SheetNote
from rules.errors import RuleError

FORMAT = 1
MAX_MEGABYTES = 2
MAX_WAITING = 5  # of one seat
MAX_SHEET = MAX_MEGABYTES * 2**20  # bytes, with all the fields that a file may leave out


S = TypeVar("S")


class CharacterFile(msgspec.Struct, Generic[S]):
    format: int
    game: str
    name: Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]
    sheet: S
    notes: Annotated[str, msgspec.Meta(max_length=MAX_NOTES)] = ""
    portrait: bytes | None = None
    emblem: str = ""


def export_character(seat: Seat, pc: Character) -> bytes:
    sheets = sheets_of(seat.campaign)
    file = CharacterFile(
        format=FORMAT,
        game=seat.campaign.game,
        name=pc.name,
        sheet=sheets.unlinked(sheets.self_contained(pc.sheet)),
        # A GM's notes on a sheet are secrets of this campaign, and the file goes to someone else.
        notes="" if seat.is_gm else SheetNote.text_of(pc, seat),
        portrait=bytes(pc.portrait.jpeg) if pc.portrait else None,
        emblem=pc.emblem,
    )
    data = msgspec.json.format(msgspec.json.encode(file))
    if len(data) > MAX_MEGABYTES * 2**20:  # no campaign would take it in
        raise RuleError(f"{pc} holds too much for a file, whose limit is {MAX_MEGABYTES} MB.")
    return data


def _read(campaign: Campaign, data: bytes) -> CharacterFile[CharacterSheet]:
    heading = msgspec.json.decode(data, type=CharacterFile[msgspec.Raw])
    if heading.game not in games.installed:
        raise ValueError(f"there is no game “{heading.game[:40]}”")
    if heading.game != campaign.game:
        other = games.installed[heading.game].name
        raise RuleError(f"{heading.name} is of another game: {other}.", "file")
    sheet_type = games.of(campaign).sheets.sheet_type
    return msgspec.json.decode(data, type=CharacterFile[sheet_type])  # type: ignore[valid-type]


def _check_ranges(campaign: Campaign, sheet: CharacterSheet) -> None:
    for name, number, lowest, highest in sheets_of(campaign).ranged_numbers(sheet):
        if not lowest <= number <= highest:
            raise ValueError(f"{name} is {number}, and not {lowest} to {highest}")
    if sheet.is_gmc:
        raise ValueError("it is a GMC’s")
    if len(msgspec.json.encode(sheet)) > MAX_SHEET:
        raise ValueError("it holds more than a sheet can")


def _vetted(portrait: bytes) -> bytes:
    try:
        return images.vetted(portrait)
    except RuleError as error:
        raise RuleError(f"The portrait in it: {error}", "file") from None


def apply(seat: Seat, data: bytes) -> Application:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise RuleError(
            f"That file is over the limit of {MAX_MEGABYTES} MB for a character.", "file"
        )
    data = data.removeprefix(BOM_UTF8)
    if not data.lstrip().startswith(b"{") and (known := file_types.misplaced(BytesIO(data))):
        raise RuleError(known, "file")
    if b'"sheet"' not in data or NUL.search(data):
        raise RuleError(
            "That is not a character’s file. Download one from the foot of a sheet.", "file"
        )
    with reading("file", "its sheet"):
        check_format(data, "file", FORMAT)
        file = _read(seat.campaign, data)
        name = NameField().clean(file.name)
        if file.emblem and not Design.read(file.emblem):
            raise ValueError(f"there is no emblem “{file.emblem[:40]}”")
        sheets = sheets_of(seat.campaign)
        sheet = sheets.unlinked(file.sheet)
        _check_ranges(seat.campaign, sheet)
        validation.check_house_copies(seat.campaign, sheet)
        sheet = sheets.adopted(sheet)
        validation.try_sheet(seat.campaign, sheet)
    jpeg = file.portrait and _vetted(file.portrait)
    with write(seat) as transaction:
        waiting = Application.objects.filter(seat=seat)
        for earlier in waiting.filter(name=name):
            earlier.delete()
        if waiting.count() >= MAX_WAITING:
            raise RuleError(f"{MAX_WAITING} of yours are waiting for the GM already.", "file")
        picture = Picture.objects.create(campaign=transaction.campaign, jpeg=jpeg) if jpeg else None
        application = Application.objects.create(
            seat=seat,
            name=name,
            sheet=sheet,
            portrait=picture,
            emblem=file.emblem,
            notes=file.notes,
        )
    pictures.tidy(seat.campaign)
    return application


def answer(seat: Seat, application: Application, name: str | None) -> None:
    """With no name, the PC is turned away."""
    with write(seat) as transaction:
        application = transaction.fresh(application)
        if name:
            player = (
                application.seat
                if not (application.seat.is_gm or application.seat.deleted_at)
                else None
            )
            pc = Character(
                campaign=transaction.campaign,
                name=name,
                is_gmc=False,
                seat=player,
                sheet=sheets_of(transaction.campaign).adopted(application.sheet),
                portrait=application.portrait,
                emblem=application.emblem,
            )
            actions.admit(transaction, pc)
            SheetNote.objects.create(character=pc, seat=application.seat, text=application.notes)
        else:
            transaction.log(TurnedAway(application.seat_id))
        application.delete()
    pictures.tidy(seat.campaign)
