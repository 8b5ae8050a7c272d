"""Filling the roster from a copy, the library, another campaign or a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import QuerySet

from accounts.models import NAME_LENGTH
from campaigns.database import bulk
from campaigns.database.snapshots import snapshot
from campaigns.forms import NameField
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import RowRef
from campaigns.history.transaction import write
from campaigns.models import MAX_ROWS, Campaign, Seat
from campaigns.search_text import fold
from characters import actions, events, spreadsheets
from characters.ability_column import AbilityColumn, with_abilities
from characters.game import GameSheets, sheets_of
from characters.models import Character, CharacterSheet
from notes import markup
from notes.batches import TextBatch, check_size
from notes.comparison import marked_changes
from notes.links import LinkIndex, each_with_links
from notes.models import MAX_TEXT, Note, Part
from rules.errors import RuleError

FATE_COLUMN = {"fate": ("Fate",)}
FATES = ("dead", "retired")


@dataclass(frozen=True)
class RosterEntry:
    """A GMC who could be added to a roster."""

    name: str
    sheet: CharacterSheet
    notes: str = ""
    alias: str = ""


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
    fate: str = ""  # which an update never changes
    note_changes: str = ""  # as HTML, what an update would do to the GM's notes


def _gmcs_of(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, is_gmc=True, is_extra=False)


def _ids_by_name(campaign: Campaign) -> dict[str, int]:
    return {name.casefold(): pk for name, pk in _gmcs_of(campaign).values_list("name", "pk")}


def preview(seat: Seat, text: str) -> tuple[list[ImportRow], list[str]]:
    """Also gives the headings that were ignored."""
    return _read(seat, text, sheets_of(seat.campaign), _ids_by_name(seat.campaign))


def _read(
    seat: Seat, text: str, sheets: GameSheets[Any], roster: dict[str, int]
) -> tuple[list[ImportRow], list[str]]:
    abilities = AbilityColumn(seat.campaign)
    columns = {**sheets.columns, **abilities.columns, **FATE_COLUMN}
    table = spreadsheets.read(text, columns, sheets.required)
    if len(table.rows) > MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.", "file")
    names = [NameField().to_python(row.cells.get("name"))[:NAME_LENGTH] for row in table.rows]
    existing = Character.objects.in_bulk({roster.get(each.casefold(), 0) for each in names})
    pc_names = {each.name.casefold() for each in Character.party(seat.campaign)}
    old_notes = _notes_on(seat, list(existing)) if existing else {}
    texts = [
        (row.cells.get("notes", "").strip(), old_notes.get(roster.get(name.casefold()), "").strip())
        for row, name in zip(table.rows, names, strict=True)
    ]
    check_size(notes for notes, noted in texts if notes != noted)
    rows: list[ImportRow] = []
    first_rows: dict[str, int] = {}  # by name
    for row, name, (notes, noted) in zip(table.rows, names, texts, strict=True):
        old = existing.get(roster.get(name.casefold()))
        old_sheet = old.sheet if old else None
        try:
            if row.fault:
                raise RuleError(row.fault)
            if len(notes) > MAX_TEXT:
                raise RuleError(f"Notes: the limit is {MAX_TEXT:,} characters.")
            if notes != noted and (fault := markup.fault(notes, keeps_secrets=True)):
                raise RuleError(f"Notes: {fault}")
            old_cells = sheets.cells(sheets.portable(old.sheet)) if old else {}
            name, sheet = sheets.read_row(seat, row.cells, old_cells)
            sheet = abilities.read(sheet, row.cells.get("abilities", ""), old_sheet)
            sheet = _with_fate(sheets, sheet, row.cells.get("fate", ""))
            first = first_rows.setdefault(name.casefold(), row.number)
            if first != row.number:
                raise RuleError(f"Row {first} has that name already.")
        except RuleError as error:
            rows.append(ImportRow(row.number, name, fault=str(error)))
        else:
            rows.append(
                ImportRow(
                    number=row.number,
                    name=name,
                    entry=RosterEntry(name, sheet, notes),
                    summary=with_abilities(sheets.stat_line(sheet), sheet, old_sheet),
                    exists=old is not None,
                    like_a_pc=name.casefold() in pc_names,
                    fate=_fate_of(old.sheet if old else sheet),
                    note_changes=marked_changes(noted, notes) if old and notes else "",
                )
            )
    return rows, table.ignored


def _with_fate(sheets: GameSheets[Any], sheet: CharacterSheet, cell: str) -> CharacterSheet:
    fate = fold(cell)
    if fate in ("", "alive"):
        return sheet
    if fate not in FATES:
        raise RuleError(f"Fate is “{cell.strip()[:40]}”. Write dead or retired, or leave it empty.")
    with_fate: CharacterSheet = sheets.with_fate(sheet, fate)
    return with_fate


def _fate_of(sheet: CharacterSheet) -> str:
    return str(sheet.fate.value) if sheet.fate else ""


def library(seat: Seat) -> dict[int, RosterEntry]:
    """The game's ready-made GMCs, by row number."""
    sheets = sheets_of(seat.campaign).for_library()
    text = sheets.library_csv()
    if not text:
        return {}
    rows, _ = _read(seat, text, sheets, {})
    return {row.number: row.entry for row in rows if row.entry}


def entries(seat: Seat, only: Sequence[Character] = ()) -> dict[int, RosterEntry]:
    """The campaign's GMCs by id, as they would be in another: fresh, and linked to nobody."""
    sheets = sheets_of(seat.campaign)
    notes = _notes_on(seat, [each.pk for each in only])
    return {
        each.pk: RosterEntry(each.name, sheets.portable(each.sheet), notes.get(each.pk, ""))
        for each in only or _gmcs_of(seat.campaign)
    }


def _notes_on(seat: Seat, only: Sequence[int]) -> dict[int | None, str]:
    """The GM's notes by character: on these or, with none, on all."""
    index = LinkIndex(seat)
    about = Note.objects.filter(campaign=seat.campaign, kind="character", part=Part.NOTES)
    if only:
        about = about.filter(subject__in=only)
    return {note.subject: index.editable(note) for note in each_with_links(about)}


def exported(seat: Seat) -> bytes:
    sheets = sheets_of(seat.campaign)
    abilities = AbilityColumn(seat.campaign)
    notes = _notes_on(seat, ())
    rows = [
        sheets.cells(sheets.portable(each.sheet))
        | {"name": each.name, "notes": notes.get(each.pk, ""), "fate": _fate_of(each.sheet)}
        | {"abilities": abilities.cell(each.sheet)}
        for each in _gmcs_of(seat.campaign)
    ]
    optional = {**abilities.columns, **FATE_COLUMN}
    in_use = {name: each for name, each in optional.items() if any(row[name] for row in rows)}
    return spreadsheets.written({**sheets.columns, **in_use}, rows)


def add(
    seat: Seat, added: Sequence[RosterEntry], key: str = "", update: bool = False
) -> list[Character]:
    """A name that is taken gets a number or, with `update`, its GMC gets the new figures.

    There may be thousands, so their rows are made ready before the campaign is locked.
    """
    sheets = sheets_of(seat.campaign)
    by_name = {entry.name.casefold(): entry for entry in added} if update else {}
    label = Character.stored_label()

    def to_update(roster: dict[str, int]) -> dict[int, RosterEntry]:
        return {roster[name]: entry for name, entry in by_name.items() if name in roster}

    def restatted(character: Character) -> dict[str, Any]:
        figures = by_name[character.name.casefold()].sheet
        return {"sheet": sheets.restatted(character.sheet, figures)}

    restatting = BulkUpdate({label: ["name", "sheet"]}, restatted)
    texts = TextBatch(seat, "character")
    stored_sheets = [bulk.stored(Character, "sheet", entry.sheet) for entry in added]
    with snapshot():
        updated = to_update(_ids_by_name(seat.campaign))
        restatting.rehearse([RowRef(label, pk) for pk in updated])
        replaced = {entry.name.casefold() for entry in updated.values()}
        texts.rehearse(
            [entry.notes for entry in added if entry.name.casefold() not in replaced],
            {pk: entry.notes for pk, entry in updated.items()},
        )
    with write(seat, key) as transaction:
        roster = _ids_by_name(transaction.campaign)
        updated = to_update(roster)
        ids = [roster.get(entry.name.casefold(), 0) if update else 0 for entry in added]
        new = [place for place, pk in enumerate(ids) if not pk]
        actions.check_room(transaction, len(new))
        restatting.save(transaction, [RowRef(label, pk) for pk in updated])
        names = _free_names([added[place].name for place in new], set(roster))
        rows = [
            (name, added[place].alias, stored_sheets[place])
            for place, name in zip(new, names, strict=True)
        ]
        like = Character(campaign=transaction.campaign, is_gmc=True)
        made = transaction.create_many(like, ["name", "alias", "sheet"], rows)
        for place, pk in zip(new, made, strict=True):
            ids[place] = pk
        texts.save(
            transaction,
            {ids[place]: added[place].notes for place in new},
            {pk: entry.notes for pk, entry in updated.items()},
        )
        transaction.log(events.RosterStocked(tuple(ids)), secret=True)
    saved = Character.everything.in_bulk(ids)
    return [saved[pk] for pk in ids]


def _free_names(wanted: Sequence[str], taken: set[str]) -> Iterator[str]:
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))  # not yet tried, by stem
    for name in wanted:
        free = name
        stem = _stem(name) if name.casefold() in taken else ""
        while free.casefold() in taken:
            free = f"{stem} {next(numbers[stem])}"
        taken.add(free.casefold())
        yield free


def _stem(name: str) -> str:
    stem, _, last = name.rpartition(" ")
    if not (stem and last.isdecimal()):
        stem = name
    return stem[: NAME_LENGTH - len(f" {MAX_ROWS}")]


def fresh_extra(campaign: Campaign, name: str, like: CharacterSheet) -> Character:
    if not like.is_gmc:
        raise RuleError("Extras can be like a GMC, but not like a PC.")
    sheet = sheets_of(campaign).extra_like(like)
    return Character(campaign=campaign, name=name, is_gmc=True, is_extra=True, sheet=sheet)
