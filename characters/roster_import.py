"""Filling the roster from a copy, the library, another campaign or a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import mark_safe

from accounts.models import NAME_LENGTH
from campaigns.database import bulk
from campaigns.database.snapshots import snapshot
from campaigns.forms import NameField
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import RowRef
from campaigns.history.transaction import write
from campaigns.models import MAX_ROWS, Campaign, Seat
from campaigns.search_text import fold
from characters import actions, events, person_columns, spreadsheets
from characters.ability_column import AbilityColumn, with_abilities
from characters.game import GameSheets, sheets_of
from characters.models import Character, CharacterSheet
from characters.spreadsheets import CsvRow
from notes import markup
from notes.batches import TextBatch, check_size
from notes.comparison import marked_changes
from notes.links import LinkIndex, each_with_links
from notes.models import MAX_TEXT, Note, Part
from rules.errors import RuleError

FATE_COLUMN = {"fate": ("Fate",)}
FATES = ("dead", "retired")
COPIED = ("alias", "role", "wants", "emblem")  # from an entry to its new row, as they are


@dataclass(frozen=True)
class RosterEntry:
    """A GMC who could be added to a roster."""

    name: str
    sheet: CharacterSheet
    notes: str = ""
    alias: str = ""
    role: str = ""
    wants: str = ""
    description: str = ""
    emblem: str = ""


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


class _Text(NamedTuple):
    """A long text in a row, and what the GMC has now."""

    new: str
    old: str

    def check(self, heading: str) -> None:
        if len(self.new) > MAX_TEXT:
            raise RuleError(f"{heading}: the limit is {MAX_TEXT:,} characters.")
        if self.new != self.old and (fault := markup.fault(self.new, keeps_secrets=True)):
            raise RuleError(f"{heading}: {fault}")

    @property
    def changes(self) -> str:
        """As HTML. An empty cell changes nothing."""
        return marked_changes(self.old, self.new) if self.new else ""


def _texts_in(
    seat: Seat, rows: Sequence[CsvRow], ids: Sequence[int | None], column: str, part: Part
) -> list[_Text]:
    cells = [row.cells.get(column, "").strip() for row in rows]
    rewritten = [pk for pk, cell in zip(ids, cells, strict=True) if pk and cell]
    old = _notes_on(seat, rewritten, part) if rewritten else {}
    return [_Text(cell, old.get(pk, "").strip()) for pk, cell in zip(ids, cells, strict=True)]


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
    columns = {**sheets.columns, **abilities.columns, **FATE_COLUMN, **person_columns.COLUMNS}
    table = spreadsheets.read(text, columns, sheets.required)
    if len(table.rows) > MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.", "file")
    names = [NameField().to_python(row.cells.get("name"))[:NAME_LENGTH] for row in table.rows]
    existing = Character.objects.in_bulk({roster.get(each.casefold(), 0) for each in names})
    pc_names = {each.name.casefold() for each in Character.party(seat.campaign)}
    ids = [roster.get(name.casefold()) for name in names]
    all_notes = _texts_in(seat, table.rows, ids, "notes", Part.NOTES)
    descriptions = _texts_in(seat, table.rows, ids, "description", Part.PUBLIC)
    check_size(text.new for text in (*all_notes, *descriptions) if text.new != text.old)
    rows: list[ImportRow] = []
    first_rows: dict[str, int] = {}  # by name
    for row, name, notes, description in zip(
        table.rows, names, all_notes, descriptions, strict=True
    ):
        old = existing.get(roster.get(name.casefold()))
        old_sheet = old.sheet if old else None
        try:
            if row.fault:
                raise RuleError(row.fault)
            notes.check("Notes")
            description.check("Public description")
            role = person_columns.line_in(row.cells, "role")
            wants = person_columns.line_in(row.cells, "wants")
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
            figures = with_abilities(sheets.stat_line(sheet), sheet, old_sheet)
            rows.append(
                ImportRow(
                    number=row.number,
                    name=name,
                    entry=RosterEntry(
                        name, sheet, notes.new, role=role, wants=wants, description=description.new
                    ),
                    summary=" · ".join(filter(None, (role, figures, wants and f"Wants: {wants}"))),
                    exists=old is not None,
                    like_a_pc=name.casefold() in pc_names,
                    fate=_fate_of(old.sheet if old else sheet),
                    note_changes=mark_safe(notes.changes + description.changes) if old else "",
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
    descriptions = _notes_on(seat, [each.pk for each in only], Part.PUBLIC)
    return {
        each.pk: RosterEntry(
            each.name,
            sheets.portable(each.sheet),
            notes.get(each.pk, ""),
            role=each.role,
            wants=each.wants,
            description=descriptions.get(each.pk, ""),
            emblem=each.emblem,
        )
        for each in only or _gmcs_of(seat.campaign)
    }


def _notes_on(seat: Seat, only: Sequence[int], part: Part = Part.NOTES) -> dict[int | None, str]:
    """The GM's texts by character: on these or, with none, on all."""
    index = LinkIndex(seat)
    about = Note.objects.filter(campaign=seat.campaign, kind="character", part=part)
    if only:
        about = about.filter(subject__in=only)
    return {note.subject: index.editable(note) for note in each_with_links(about)}


def exported(seat: Seat) -> bytes:
    sheets = sheets_of(seat.campaign)
    abilities = AbilityColumn(seat.campaign)
    notes = _notes_on(seat, ())
    descriptions = _notes_on(seat, (), Part.PUBLIC)
    rows = [
        sheets.cells(sheets.portable(each.sheet))
        | {"name": each.name, "notes": notes.get(each.pk, ""), "fate": _fate_of(each.sheet)}
        | {"abilities": abilities.cell(each.sheet)}
        | {"role": each.role, "wants": each.wants, "description": descriptions.get(each.pk, "")}
        for each in _gmcs_of(seat.campaign)
    ]
    optional = {**abilities.columns, **FATE_COLUMN, **person_columns.COLUMNS}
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
        entry = by_name[character.name.casefold()]
        said = {name: getattr(entry, name) or getattr(character, name) for name in lines}
        return {"sheet": sheets.restatted(character.sheet, entry.sheet), **said}

    # Each column that is read and written makes other tables wait longer.
    lines = [name for name in ("role", "wants") if any(map(attrgetter(name), added))]
    restatting = BulkUpdate({label: ["name", "sheet", *lines]}, restatted)
    batches = [
        (TextBatch(seat, "character"), attrgetter("notes")),
        (TextBatch(seat, "character", Part.PUBLIC), attrgetter("description")),
    ]
    stored_sheets = [bulk.stored(Character, "sheet", entry.sheet) for entry in added]
    with snapshot():
        updated = to_update(_ids_by_name(seat.campaign))
        restatting.rehearse([RowRef(label, pk) for pk in updated])
        replaced = {entry.name.casefold() for entry in updated.values()}
        for texts, text_of in batches:
            texts.rehearse(
                [text_of(entry) for entry in added if entry.name.casefold() not in replaced],
                {pk: text_of(entry) for pk, entry in updated.items()},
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
            (name, stored_sheets[place], *attrgetter(*COPIED)(added[place]))
            for place, name in zip(new, names, strict=True)
        ]
        like = Character(campaign=transaction.campaign, is_gmc=True)
        made = transaction.create_many(like, ["name", "sheet", *COPIED], rows)
        for place, pk in zip(new, made, strict=True):
            ids[place] = pk
        for texts, text_of in batches:
            texts.save(
                transaction,
                {ids[place]: text_of(added[place]) for place in new},
                {pk: text_of(entry) for pk, entry in updated.items()},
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
