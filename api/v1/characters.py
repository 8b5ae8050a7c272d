"""Those whom a seat knows of, and the sheets that it may open."""

from dataclasses import dataclass
from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from api.game import api_of
from api.shapes import emblem_address, for_a_token
from api.v1.basics import Body, PageOf, Paging, answers, one_of, paged, seat_for
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters import access
from characters.ability_column import AbilityColumn
from characters.game import sheets_of
from characters.models import Character as CharacterRow
from characters.sheet_parts import SheetPart, TrackLine
from notes import for_chat
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from people import faces
from people.faces import Face
from rules.errors import RuleError

router = Router(tags=["Characters"])

MOST_POINTS = 40


@dataclass(frozen=True, kw_only=True)
class Character:
    """A player gets no `tracks` or `marks` of a GMC here, but only in a scene or an encounter."""

    id: int
    name: str
    is_gmc: bool
    role: str
    player: str | None
    fate: str | None
    portrait: str | None
    emblem: str
    tracks: list[TrackLine]
    marks: list[str]


@dataclass(frozen=True, kw_only=True)
class ForTheGm:
    """`figures` are the cells of a GMC's row in a spreadsheet, which is how they are written."""

    is_met: bool
    alias: str
    wants: str
    notes: str
    description: str
    figures: dict[str, str] | None


@dataclass(frozen=True, kw_only=True)
class CharacterInFull(Character):
    """`description` is Markdown without secrets. `sheet` and `xp` are for whoever may open it."""

    description: str
    xp: int | None
    sheet: list[SheetPart] | None
    gm: ForTheGm | None


class ThresholdChange(Body):
    """Give either `by` or `to`. Wounds count up from 0, and the others down to it."""

    threshold: Literal["hp", "skep", "eq", "wounds"]
    by: int | None = Field(None, ge=-MOST_POINTS, le=MOST_POINTS)
    to: int | None = Field(None, ge=0, le=MOST_POINTS)


def known(seat: Seat, character_id: int) -> CharacterRow:
    """An extra is in no list, but a GM can name one."""
    rows = access.known_to(seat) if seat.is_gm else faces.cast(seat)
    found: CharacterRow = one_of(rows, character_id, "character")
    return found


def played_by(seat: Seat, character_id: int) -> CharacterRow:
    character = known(seat, character_id)
    if not access.plays(seat, character):
        raise PermissionDenied("That is not your character.")
    return character


def _outline(seat: Seat, row: CharacterRow, face: Face) -> dict[str, Any]:
    sheets = sheets_of(seat.campaign)
    is_open = seat.is_gm or not row.is_gmc
    card = sheets.card(row, Viewpoint(seat.campaign, seat.is_gm)) if is_open else None
    return {
        "id": row.pk,
        "name": row.name,
        "is_gmc": row.is_gmc,
        "role": face.role,
        "player": row.player.name if row.player else None,
        "fate": row.sheet.fate.value if card and row.sheet.fate else None,
        "portrait": for_a_token(face.portrait),
        "emblem": emblem_address(face.name, face.side, face.emblem),
        "tracks": sheets.tracks(card) if card else [],
        "marks": sheets.marks(card) if card else [],
    }


def figures_of(seat: Seat, gmc: CharacterRow) -> dict[str, str]:
    sheets = sheets_of(seat.campaign)
    abilities = AbilityColumn(seat.campaign)
    cells = sheets.cells(sheets.portable(gmc.sheet))
    return cells | dict.fromkeys(abilities.columns, abilities.cell(gmc.sheet))


def in_full(seat: Seat, row: CharacterRow) -> CharacterInFull:
    sheets = sheets_of(seat.campaign)
    [face] = faces.faces_for(seat, [row])
    texts = texts_about(seat.campaign_id, "character", row.pk, [Part.PUBLIC, Part.NOTES])
    has_sheet = access.plays(seat, row)
    for_the_gm = None
    if seat.is_gm:
        index = LinkIndex(seat)
        for_the_gm = ForTheGm(
            is_met=row.met or not row.is_gmc,
            alias=row.alias,
            wants=row.wants,
            notes=index.editable(texts[Part.NOTES]),
            description=index.editable(texts[Part.PUBLIC]),
            figures=figures_of(seat, row) if row.is_gmc else None,
        )
    return CharacterInFull(
        **_outline(seat, row, face),
        description=for_chat.markdown_of(for_chat.reader_for(seat), texts[Part.PUBLIC]),
        xp=sheets.xp_of(row.sheet) if has_sheet and not row.is_gmc else None,
        sheet=sheets.parts(seat, row.sheet) if has_sheet else None,
        gm=for_the_gm,
    )


@router.get("/{int:campaign_id}/characters", response=answers(PageOf[Character]))
def list_characters(
    request: HttpRequest, campaign_id: int, paging: Query[Paging], is_gmc: bool | None = None
) -> Any:
    """The PCs first."""
    seat = seat_for(request, campaign_id)
    rows = faces.cast(seat).select_related("seat", "lent_to")

    def shaped(page: list[CharacterRow]) -> list[Character]:
        pairs = zip(page, faces.faces_for(seat, page), strict=True)
        return [Character(**_outline(seat, row, face)) for row, face in pairs]

    return paged(rows if is_gmc is None else rows.filter(is_gmc=is_gmc), paging, shaped)


@router.get("/{int:campaign_id}/characters/{int:character_id}", response=answers(CharacterInFull))
def get_character(request: HttpRequest, campaign_id: int, character_id: int) -> CharacterInFull:
    seat = seat_for(request, campaign_id)
    return in_full(seat, known(seat, character_id))


@router.post(
    "/{int:campaign_id}/characters/{int:character_id}/thresholds", response=answers(CharacterInFull)
)
def change_threshold(
    request: HttpRequest, campaign_id: int, character_id: int, body: ThresholdChange
) -> CharacterInFull:
    """A player can change those of their own PCs."""
    seat = seat_for(request, campaign_id)
    character = played_by(seat, character_id)
    game = api_of(seat.campaign)
    if body.by is not None and body.to is None:
        game.change_threshold(seat, character, body.threshold, body.by)
    elif body.to is not None and body.by is None:
        try:
            game.set_threshold(seat, character, body.threshold, body.to)
        except RuleError as error:
            error.field = "to" if error.field == "points" else error.field
            raise
    else:
        raise RuleError("Give either by or to.", "by")
    return get_character(request, campaign_id, character_id)
