"""Filling the roster from a copy, the library, another campaign or a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import QuerySet

from accounts.models import NAME_LENGTH
from campaigns.forms import NameField
from campaigns.history.transaction import write
from campaigns.models import MAX_ROWS, Campaign, Seat
from characters import actions, events, spreadsheets
from characters.game import GameSheets, sheets_of
from characters.models import Character, CharacterSheet
from notes.actions import set_about
from notes.links import LinkIndex, with_links
from notes.models import MAX_TEXT, Note
from rules.errors import RuleError


@dataclass(frozen=True)
class RosterEntry:
    """A GMC who could be added to a roster."""

    name: str
    sheet: CharacterSheet
    notes: str = ""


@dataclass(frozen=True)
class ImportRow:
    """What would become of one row of a spreadsheet."""

    number: int
    name: str
    entry: RosterEntry | None = None
    summary: str = ""
    exists: bool = False
    like_a_pc: bool = False
    fault: str = ""


def _gmcs_of(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, is_gmc=True, is_extra=False)


def _ids_by_name(campaign: Campaign) -> dict[str, int]:
    return {name.casefold(): pk for name, pk in _gmcs_of(campaign).values_list("name", "pk")}


def preview(seat: Seat, text: str) -> tuple[list[ImportRow], list[str]]:
    """Also gives the headings that were ignored."""
    return _read(seat, text, sheets_of(seat.campaign), _ids_by_name(seat.campaign))


def _read(
    seat: Seat, text: str, ways: GameSheets[Any], roster: dict[str, int]
) -> tuple[list[ImportRow], list[str]]:
    table = spreadsheets.read(text, ways.columns, ways.required)
    if len(table.rows) > MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.", "file")
    names = [NameField().to_python(row.cells.get("name"))[:NAME_LENGTH] for row in table.rows]
    taken = Character.objects.in_bulk({roster.get(each.casefold(), 0) for each in names})
    pcs = {each.name.casefold() for each in Character.party(seat.campaign)}
    lines: list[ImportRow] = []
    seen: dict[str, int] = {}
    for row, name in zip(table.rows, names, strict=True):
        notes, old = row.cells.get("notes", "").strip(), taken.get(roster.get(name.casefold()))
        try:
            if row.fault or len(notes) > MAX_TEXT:
                raise RuleError(row.fault or f"Notes: the limit is {MAX_TEXT:,} characters.")
            name, sheet = ways.read_row(
                seat, row.cells, ways.cells(ways.portable(old.sheet)) if old else {}
            )
            if (first := seen.setdefault(name.casefold(), row.number)) != row.number:
                raise RuleError(f"Row {first} has that name already.")
        except RuleError as error:
            lines.append(ImportRow(row.number, name, fault=str(error)))
        else:
            entry, summary = RosterEntry(name, sheet, notes), ways.stat_line(sheet)
            lines.append(
                ImportRow(row.number, name, entry, summary, bool(old), name.casefold() in pcs)
            )
    return lines, table.ignored


def library(seat: Seat) -> dict[int, RosterEntry]:
    """By its row."""
    sheets = sheets_of(seat.campaign).for_library()
    text = sheets.library_csv()
    if not text:
        return {}
    lines, _ = _read(seat, text, sheets, {})
    return {line.number: line.entry for line in lines if line.entry}


def entries(seat: Seat, only: Sequence[Character] = ()) -> dict[int, RosterEntry]:
    """Her campaign's GMCs by id, as they would be in another: fresh, and linked to nobody."""
    index, ways = LinkIndex(seat), sheets_of(seat.campaign)
    about = Note.objects.filter(campaign=seat.campaign, kind="character")
    if only:
        about = about.filter(subject__in=[each.pk for each in only])
    notes = {note.subject: index.editable(note) for note in with_links(about)}
    return {
        each.pk: RosterEntry(each.name, ways.portable(each.sheet), notes.get(each.pk, ""))
        for each in only or _gmcs_of(seat.campaign)
    }


def exported(seat: Seat) -> bytes:
    ways = sheets_of(seat.campaign)
    rows = (
        ways.cells(e.sheet) | {"name": e.name, "notes": e.notes} for e in entries(seat).values()
    )
    return spreadsheets.written(ways.columns, rows)


def add(
    seat: Seat, added: Sequence[RosterEntry], key: str = "", update: bool = False
) -> list[Character]:
    """A name that is taken gets a number or, with `update`, its GMC gets the new figures."""
    with write(seat, key) as transaction:
        roster = _ids_by_name(transaction.campaign)
        actions.check_room(
            transaction, sum(not (update and e.name.casefold() in roster) for e in added)
        )
        made = []
        for entry in added:
            if update and (pk := roster.get(entry.name.casefold())):
                character = Character.objects.get(pk=pk)
                transaction.update(
                    character,
                    sheet=sheets_of(transaction.campaign).restatted(character.sheet, entry.sheet),
                )
            else:
                name = _free(entry.name, roster)
                character = Character(
                    campaign=transaction.campaign, name=name, is_gmc=True, sheet=entry.sheet
                )
                roster[name.casefold()] = transaction.create(character).pk
            made.append(character)
        index = LinkIndex(seat)
        for character, entry in zip(made, added, strict=True):
            if entry.notes:
                set_about(index, "character", character.pk, entry.notes)
        transaction.log(events.RosterStocked(tuple(each.pk for each in made)), secret=True)
        return made


def _free(name: str, roster: dict[str, int]) -> str:
    if name.casefold() not in roster:
        return name
    stem, _, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: NAME_LENGTH - len(f" {MAX_ROWS}")]
    return next(free for n in count(2) if (free := f"{stem} {n}").casefold() not in roster)


def fresh_extra(campaign: Campaign, name: str, like: CharacterSheet) -> Character:
    if not like.is_gmc:
        raise RuleError("Extras can be like a GMC, but not like a PC.")
    sheet = sheets_of(campaign).extra_like(like)
    return Character(campaign=campaign, name=name, is_gmc=True, is_extra=True, sheet=sheet)
