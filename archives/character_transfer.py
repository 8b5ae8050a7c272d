"""A PC as a file, and bringing her into another campaign."""

from codecs import BOM_UTF8
from io import BytesIO
from typing import Annotated, Any

import msgspec

from accounts.models import NAME_LENGTH
from archives import file_types, validation
from archives.events import TurnedAway
from archives.importing import NUL, check_format, reading
from archives.models import Application
from campaigns import images
from campaigns.forms import NameField
from campaigns.history.transaction import write
from campaigns.models import Game, Picture, Seat
from characters import actions
from characters.models import MAX_NOTES, AnySheet, Character, SheetNote
from characters.step.house_tables import tables_of
from rules.errors import RuleError
from rules.sixten.sheet import Pc
from rules.sixten.skills import MAX_SKILL, MAX_STAT
from rules.step.sheet import DEAD, MAX_MOVE, MAX_RATING
from rules.step.sheet import Sheet as StepSheet

FORMAT = 1
MAX_MEGABYTES = 2
MAX_WAITING = 5  # of one seat
MAX_SHEET = 50_000  # bytes


class CharacterFile(msgspec.Struct):
    format: int
    game: Game
    name: Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]
    sheet: AnySheet
    notes: Annotated[str, msgspec.Meta(max_length=MAX_NOTES)] = ""
    portrait: bytes | None = None


def _unlinked(sheet: AnySheet) -> AnySheet:
    """Her slots keep their words, but those whom they meant stay behind."""
    if not isinstance(sheet, Pc):
        return sheet
    slots = {
        skill: tuple(each.but(character=None) for each in own) for skill, own in sheet.slots.items()
    }
    return sheet.but(slots=slots)


def export_character(seat: Seat, pc: Character) -> bytes:
    sheet = (
        pc.sheet.equipped(tables_of(seat.campaign)) if isinstance(pc.sheet, StepSheet) else pc.sheet
    )
    portrait = bytes(pc.portrait.jpeg) if pc.portrait else None
    traveller = CharacterFile(
        FORMAT,
        Game(seat.campaign.game),
        pc.name,
        _unlinked(sheet),
        SheetNote.text_of(pc, seat),
        portrait,
    )
    return msgspec.json.format(msgspec.json.encode(traveller))


def _check_ranges(sheet: AnySheet) -> None:
    ranges: list[tuple[str, Any, int, int]] = []
    if isinstance(sheet, StepSheet):
        ranges += [(name, n, 1, MAX_RATING) for name, n in sheet.attributes.items()]
        ranges += [(each.name, each.rating, 0, MAX_RATING) for each in sheet.skills]
        ranges += [
            ("wounds", sheet.wounds, 0, DEAD),
            ("move", sheet.move, 1, MAX_MOVE),
            ("size", sheet.size, 0, MAX_RATING),
        ]
    elif isinstance(sheet, Pc):
        ranges += [(name, n, 1, MAX_STAT) for name, n in sheet.stats.items()]
        ranges += [(name, n, 1, MAX_SKILL) for name, n in sheet.skills.items()]
        ranges += [(name, track.most, 1, 999) for name, track in sheet.thresholds.items()]
        ranges += [(name, track.now, 0, track.most) for name, track in sheet.thresholds.items()]
    for name, number, lowest, highest in ranges:
        if not lowest <= number <= highest:
            raise ValueError(f"{name} is {number}, and not {lowest} to {highest}")
    if sheet.is_gmc or len(msgspec.json.encode(sheet)) > MAX_SHEET:
        raise ValueError("it is a GMC’s" if sheet.is_gmc else "it holds more than a sheet can")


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
        traveller = msgspec.json.decode(data, type=CharacterFile)
        if traveller.game != seat.campaign.game:
            raise RuleError(f"{traveller.name} is of another game: {traveller.game.label}.", "file")
        name, sheet = NameField().clean(traveller.name), _unlinked(traveller.sheet)
        _check_ranges(sheet)
        validation.try_sheet(seat.campaign, sheet)
    jpeg = traveller.portrait and images.vetted(traveller.portrait)
    with write(seat) as transaction:
        waiting = Application.objects.filter(seat=seat)
        for earlier in waiting.filter(name=name):
            earlier.delete()
        if waiting.count() >= MAX_WAITING:
            raise RuleError(f"{MAX_WAITING} of yours are waiting for the GM already.", "file")
        picture = Picture.objects.create(campaign=transaction.campaign, jpeg=jpeg) if jpeg else None
        return Application.objects.create(
            seat=seat, name=name, sheet=sheet, portrait=picture, notes=traveller.notes
        )


def answer(seat: Seat, application: Application, name: str | None) -> None:
    """With no name, she is turned away."""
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
                sheet=application.sheet,
                portrait=application.portrait,
            )
            actions.admit(transaction, pc)
            SheetNote.objects.create(character=pc, seat=application.seat, text=application.notes)
        else:
            transaction.log(TurnedAway(application.seat_id))
        application.delete()
