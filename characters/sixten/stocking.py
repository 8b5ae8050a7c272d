"""Filling the roster from a copy, the library, another campaign or a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import count

from accounts.models import NAME_LENGTH
from campaigns.door import write
from campaigns.log import Reader
from campaigns.models import MAX_ROWS, Campaign, Seat
from characters import actions, records, spreadsheets
from characters.models import Character
from characters.sixten import sheets, table_format
from characters.sixten.table_format import COLUMNS, REQUIRED, Entry
from notes.actions import set_about
from notes.links import Index
from notes.models import Note
from rules.errors import RuleError
from rules.sixten import gmcs
from rules.sixten.sheet import Gmc, Sheet, Slot
from rules.sixten.skills import MAX_SLOTS


@dataclass(frozen=True)
class Line:
    """What would become of one row of a spreadsheet."""

    number: int
    name: str
    entry: Entry | None = None
    exists: bool = False
    fault: str = ""

    @property
    def summary(self) -> str:
        return sheets.stat_line(self.entry.sheet) if self.entry else ""


def gmcs_of(campaign: Campaign) -> list[Character]:
    return list(Character.objects.filter(campaign=campaign, is_gmc=True, is_extra=False))


def preview(seat: Seat, text: str) -> tuple[list[Line], list[str]]:
    """Also gives the headings that were ignored."""
    table = spreadsheets.read(text, COLUMNS, REQUIRED)
    if len(table.rows) > MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.", "file")
    taken = {each.name.casefold() for each in gmcs_of(seat.campaign)}
    lines: list[Line] = []
    seen: dict[str, int] = {}
    for row in table.rows:
        name = " ".join(row.cells.get("name", "").split())[:NAME_LENGTH]
        try:
            if row.fault:
                raise RuleError(row.fault)
            form = table_format.form_for(seat, row.cells)
            name = form.cleaned_data["name"]
            if (first := seen.setdefault(name.casefold(), row.number)) != row.number:
                raise RuleError(f"Row {first} has that name already.")
        except RuleError as error:
            lines.append(Line(row.number, name, fault=str(error)))
        else:
            entry = Entry(name, form.sheet(), row.cells.get("notes", "").strip())
            lines.append(Line(row.number, name, entry, name.casefold() in taken))
    return lines, table.ignored


def library(seat: Seat) -> dict[int, Entry]:
    """By its row."""
    text = files(__package__).joinpath("library.csv").read_text("utf-8")
    return {line.number: line.entry for line in preview(seat, text)[0] if line.entry}


def entries(seat: Seat, only: Sequence[Character] = ()) -> dict[int, Entry]:
    """Her campaign's GMCs by id, as they would be in another: fresh, and linked to nobody."""
    index, reader = Index(seat), Reader(seat.campaign, is_gm=True)
    about = Note.objects.filter(campaign=seat.campaign, kind="character").prefetch_related("links")
    notes = {note.subject: index.editable(note) for note in about}
    return {
        each.pk: Entry(each.name, _portable(each.sheet, reader), notes.get(each.pk, ""))
        for each in only or gmcs_of(seat.campaign)
    }


def _portable(sheet: Sheet, reader: Reader) -> Sheet:
    assert isinstance(sheet, Gmc)
    slots = {s: tuple(map(Slot, sheets.slot_names(sheet, s, reader))) for s in MAX_SLOTS}
    return gmcs.fresh_copy(sheet).but(slots=slots, ratings=sheet.ratings)


def exported(seat: Seat) -> bytes:
    rows = (
        table_format.cells(
            each, {s: [slot.text for slot in each.sheet.slots[s]] for s in MAX_SLOTS}
        )
        for each in entries(seat).values()
    )
    return spreadsheets.written(COLUMNS, rows)


def add(seat: Seat, added: Sequence[Entry], key: str = "", update: bool = False) -> list[Character]:
    """A name that is taken gets a number or, with `update`, its GMC gets the new figures."""
    with write(seat, key) as door:
        roster = {each.name.casefold(): each for each in gmcs_of(door.campaign)}
        actions.check_room(door, sum(not (update and e.name.casefold() in roster) for e in added))
        made = []
        for entry in added:
            if update and (character := roster.get(entry.name.casefold())):
                door.update(character, sheet=gmcs.restatted(character.sheet, entry.sheet))
            else:
                name = _free(entry.name, roster)
                character = Character(
                    campaign=door.campaign, name=name, is_gmc=True, sheet=entry.sheet
                )
                roster[name.casefold()] = door.create(character)
            made.append(character)
        index = Index(seat)
        for character, entry in zip(made, added, strict=True):
            if entry.notes:
                set_about(index, "character", character.pk, entry.notes)
        door.log(records.RosterStocked(tuple(each.pk for each in made)), secret=True)
        return made


def _free(name: str, roster: dict[str, Character]) -> str:
    if name.casefold() not in roster:
        return name
    stem, _, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: NAME_LENGTH - len(f" {MAX_ROWS}")]
    return next(free for n in count(2) if (free := f"{stem} {n}").casefold() not in roster)
