"""Writing GMCs. Their figures are read as a spreadsheet's cells are, in either game."""

from collections.abc import Mapping
from typing import Annotated, Any

from django.db.transaction import atomic
from django.http import HttpRequest
from ninja import Status
from pydantic import Field

from api.v1 import characters
from api.v1.basics import Body, LongText, Words, answers, line, seat_for
from api.v1.characters import CharacterInFull
from api.v1.texts import check_text
from campaigns.access import GM
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters import actions
from characters.ability_column import AbilityColumn
from characters.game import sheets_of
from characters.models import WANTS_LENGTH, Character, CharacterSheet
from notes.actions import set_about, texts_about
from notes.links import LinkIndex
from notes.models import Note, Part
from people.actions import describe
from rules.errors import RuleError
from rules.wording import listed

router = characters.router  # an address answers for only one router

Figures = Annotated[dict[Words, Words | int], Field(max_length=40)]


class GmcChange(Body):
    """What is left out stays as it is. `notes` are the GM's, and `description` is the table's."""

    name: Words | None = None
    figures: Figures | None = None
    role: Words | None = None
    wants: Words | None = None
    notes: LongText | None = None
    description: LongText | None = None
    confirm: bool = Field(False, description="Save a description though a secret may show")


class NewGmc(GmcChange):
    name: Words
    figures: Figures


def _sheet(
    seat: Seat, name: str, figures: Mapping[str, str | int], old: Character | None
) -> CharacterSheet:
    sheets = sheets_of(seat.campaign)
    abilities = AbilityColumn(seat.campaign)
    columns = [it for it in (*sheets.columns, *abilities.columns) if it not in ("name", "notes")]
    if unknown := figures.keys() - set(columns):
        message = f"There is no figure “{min(unknown)[:40]}”. They are {listed(columns)}."
        raise RuleError(message, "figures")
    cells = {key: str(value) for key, value in figures.items()}
    had = sheets.cells(sheets.portable(old.sheet)) if old else {}
    try:
        _, sheet = sheets.read_row(seat, cells | {"name": name}, had)
        return abilities.read(sheet, cells.get("abilities", ""), old.sheet if old else None)
    except RuleError as error:
        raise RuleError(str(error), "figures") from None


def _texts(seat: Seat, pk: int, body: GmcChange) -> dict[Part, str]:
    """They are parsed here, before the campaign is locked."""
    given = {Part.NOTES: ("notes", body.notes), Part.PUBLIC: ("description", body.description)}
    notes: dict[Part, Note] = texts_about(seat.campaign_id, "character", pk, [*given])
    return {
        part: check_text(seat, notes[part], text, field, body.confirm)
        for part, (field, text) in given.items()
        if text is not None
    }


def _lines(body: GmcChange) -> dict[str, str]:
    given = {"role": (body.role, {}), "wants": (body.wants, {"max_length": WANTS_LENGTH})}
    return {
        name: line(value, name, required=False, **options)
        for name, (value, options) in given.items()
        if value is not None
    }


def _write_about(seat: Seat, pk: int, texts: Mapping[Part, str]) -> None:
    for part, text in texts.items():
        set_about(LinkIndex(seat), "character", pk, text, part)


def _gmc(seat: Seat, character_id: int) -> Character:
    character = characters.known(seat, character_id)
    if not character.is_gmc:
        raise RuleError(f"{character} is a PC, whose sheet is changed on its own page.")
    return character


@router.post("/{int:campaign_id}/characters", response=answers(CharacterInFull, 201))
def add_gmc(request: HttpRequest, campaign_id: int, body: NewGmc) -> Status[Any]:
    """For a GM. The table does not know of it until it is met."""
    seat = seat_for(request, campaign_id, GM)
    name = line(body.name, "name")
    sheet = _sheet(seat, name, body.figures, None)
    texts = _texts(seat, 0, body)
    gmc = Character(campaign=seat.campaign, name=name, is_gmc=True, sheet=sheet, **_lines(body))
    with write(seat) as transaction:
        actions.admit(transaction, gmc)
        _write_about(seat, gmc.pk, texts)
    return Status(201, characters.get_character(request, campaign_id, gmc.pk))


@router.patch("/{int:campaign_id}/characters/{int:character_id}", response=answers(CharacterInFull))
def change_gmc(
    request: HttpRequest, campaign_id: int, character_id: int, body: GmcChange
) -> CharacterInFull:
    """For a GM. New figures keep what has happened in play, such as wounds."""
    seat = seat_for(request, campaign_id, GM)
    gmc = _gmc(seat, character_id)
    name = None if body.name is None else line(body.name, "name")
    texts = _texts(seat, gmc.pk, body)
    lines = _lines(body)

    def restatted(now: Character) -> CharacterSheet:
        if not body.figures:
            return now.sheet
        figures = _sheet(seat, name or now.name, body.figures, now)
        sheet: CharacterSheet = sheets_of(seat.campaign).restatted(now.sheet, figures)
        return sheet

    with atomic():
        if name or body.figures:
            changed = [*(["name"] if name else []), *(body.figures or ())]
            actions.edit(seat, gmc, name, restatted, changed)
        if lines:
            describe(seat, gmc, **lines)
        if texts:
            with write(seat):
                _write_about(seat, gmc.pk, texts)
    return characters.get_character(request, campaign_id, character_id)


@router.delete("/{int:campaign_id}/characters/{int:character_id}", response=answers(None, 204))
def delete_gmc(request: HttpRequest, campaign_id: int, character_id: int) -> Status[Any]:
    """For a GM. It goes to the bin."""
    seat = seat_for(request, campaign_id, GM)
    actions.delete(seat, _gmc(seat, character_id))
    return Status(204, None)
