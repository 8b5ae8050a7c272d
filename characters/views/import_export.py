"""Adding GMCs to the roster from a copy, the library or a spreadsheet, and exporting them."""

from base64 import b64encode
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import new_token
from campaigns import access
from campaigns.access import GM, seated
from campaigns.errors import Repeated, Stale
from campaigns.forms import IdsField, OnceForm
from campaigns.large_work import large_work
from campaigns.models import Campaign, Role, Seat
from campaigns.search_text import name_order
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, number_in, posted, seated_page
from characters import import_source, person_columns, roster_import, spreadsheets
from characters.ability_column import AbilityColumn, with_abilities
from characters.game import sheets_of
from characters.import_forms import DAMAGED, PasteForm, RereadForm, UploadForm
from characters.import_source import SourceFile
from characters.models import Character
from characters.roster_import import ImportRow, RosterEntry
from notes.markup import plain
from rules.errors import RuleError
from rules.wording import counted

SALT = "import"


@action(GM)
def duplicate(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id)
    if not character.is_gmc:
        raise RuleError("Only a GMC can be duplicated.")
    key = cleaned(OnceForm(request.POST))["key"]
    entry = roster_import.entries(seat, [character])[character.pk]
    # The copy's name is the original's with a number, so it needs the same disguise.
    [copy] = roster_import.add(seat, [replace(entry, alias=character.alias)], key)
    messages.success(request, f"{copy} is a copy of {character}.")
    return HttpResponseClientRedirect(copy.get_absolute_url())


class PickForm(OnceForm):
    picked = IdsField(error_messages={"required": "Tick at least one."})


class LibraryRow(NamedTuple):
    id: int
    name: str
    stat_line: str
    notes: str


@dataclass(frozen=True)
class LibraryPage(Context):
    form: PickForm
    others: list[Campaign]  # that GMCs can be copied from
    source: Campaign | None  # None for the ready-made GMCs
    rows: list[LibraryRow]


@seated(GM)
@large_work()
def library(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The ready-made GMCs, or those of another campaign of this game that the GM runs."""
    seats = Seat.reachable().filter(user=seat.user_id, role=Role.GM, campaign__deleted_at=None)
    others = (
        seats.filter(campaign__game=seat.campaign.game)
        .exclude(pk=seat.pk)
        .select_related("campaign")
    )
    chosen = number_in(request, "from")
    source = get_object_or_404(others, campaign=chosen) if chosen else None
    offered = roster_import.entries(source) if source else roster_import.library(seat)
    if source:  # the ready-made ones have an order of their own
        offered = dict(sorted(offered.items(), key=lambda item: name_order(item[1].name)))
    sheets = sheets_of(seat.campaign)
    form = PickForm(posted(request))
    if form.is_valid():
        picked = [entry for pk, entry in offered.items() if pk in form.cleaned_data["picked"]]
        if source:
            picked = [replace(entry, sheet=sheets.adopted(entry.sheet)) for entry in picked]
        with form.refusals():
            return _added(request, seat, picked, form.cleaned_data["key"])
    context = LibraryPage(
        form=form,
        others=[each.campaign for each in others],
        source=source.campaign if source else None,
        rows=[
            LibraryRow(
                pk,
                entry.name,
                with_abilities(sheets.stat_line(entry.sheet), entry.sheet),
                plain(entry.notes),
            )
            for pk, entry in offered.items()
        ],
    )
    return seated_page(request, seat, "characters/library.html", "characters", context)


def _added(
    request: HttpRequest, seat: Seat, entries: list[RosterEntry], key: str, update: bool = False
) -> HttpResponse:
    if not entries:
        raise RuleError("There is nothing to add.")
    try:
        made = roster_import.add(seat, entries, key, update)
        messages.success(request, f"{counted(len(made), 'GMC')} saved to the roster.")
    except Repeated:
        pass
    return redirect("characters", seat.campaign_id)


@dataclass(frozen=True)
class ImportPreview(Context):
    lines: list[ImportRow]  # those with faults first
    ignored: list[str]  # headings
    totals: list[int]  # the numbers of rows
    new: int
    existing: int
    bad: int
    text: str  # the whole file, signed
    key: str
    notes_seen: str  # a digest of the changes to the GM's notes


@dataclass(frozen=True)
class ImportPage(Context):
    form: UploadForm
    paste_form: PasteForm
    needed: list[str]  # headings
    optional: list[str]
    preview: ImportPreview | None
    refusal: str
    file: SourceFile | None
    source: str  # its bytes, in Base64


@seated(GM)
@large_work()
def import_csv(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The text comes back from the preview, signed, and is read again when it is confirmed."""
    sent = next((name for name in ("text", "source", "cells") if name in request.POST), "file")
    form = UploadForm(posted(request), request.FILES or None) if sent == "file" else UploadForm()
    paste_form = PasteForm(request.POST if sent == "cells" else None)
    file = None
    preview = None
    refusal = ""
    try:
        if sent == "text":
            return _confirmed(request, seat)
        file = _sent_again(request) if sent == "source" else _uploaded(form)
        if file:
            preview = _preview(seat, file.text(_columns(seat)))
        elif paste_form.is_valid():
            preview = _preview(seat, import_source.pasted(paste_form.cleaned_data["cells"]))
    except NotesChanged as changed:
        refusal = str(changed)
        preview = _preview(seat, changed.text)
    except RuleError as error:
        refusal = str(error)
    required = sheets_of(seat.campaign).required
    headings = {name: accepted[0] for name, accepted in _columns(seat).items()}
    context = ImportPage(
        form=form,
        paste_form=paste_form,
        needed=[headings[name] for name in required],
        optional=[heading for name, heading in headings.items() if name not in required],
        preview=preview,
        refusal=refusal,
        file=file,
        source=b64encode(file.data).decode() if file else "",
    )
    return seated_page(request, seat, "characters/import.html", "characters", context)


def _columns(seat: Seat) -> spreadsheets.Columns:
    abilities = AbilityColumn(seat.campaign).columns
    return {
        **sheets_of(seat.campaign).columns,
        **abilities,
        **roster_import.FATE_COLUMN,
        **person_columns.COLUMNS,
    }


def _uploaded(form: UploadForm) -> SourceFile | None:
    if not form.is_valid():
        return None
    return SourceFile(form.cleaned_data["file"].read(spreadsheets.MAX_MEGABYTES * 2**20 + 1))


def _sent_again(request: HttpRequest) -> SourceFile:
    sent = cleaned(RereadForm(request.POST))
    return SourceFile(sent["source"], sent["encoding"], sent["sheet"])


def _preview(seat: Seat, text: str) -> ImportPreview:
    rows, ignored = roster_import.preview(seat, text)
    return ImportPreview(
        lines=sorted(rows, key=lambda row: not row.fault),
        ignored=ignored,
        totals=spreadsheets.read(text, _columns(seat), sheets_of(seat.campaign).required).totals,
        new=sum(1 for row in rows if row.entry and not row.exists),
        existing=sum(1 for row in rows if row.exists),
        bad=sum(1 for row in rows if row.fault),
        text=signing.dumps(text, salt=SALT, compress=True),
        key=new_token(),
        notes_seen=_digest(rows),
    )


def _digest(rows: list[ImportRow]) -> str:
    changes = [row.note_changes for row in rows if row.note_changes]
    return sha256(ascii(changes).encode()).hexdigest()


class NotesChanged(Stale):
    """An update would now do something to the GM's notes that its preview did not show."""

    def __init__(self, text: str) -> None:
        super().__init__("Not saved yet: someone has changed these notes meanwhile. Look again.")
        self.text = text


def _confirmed(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        text = signing.loads(request.POST["text"], salt=SALT)
    except signing.BadSignature:
        raise RuleError(DAMAGED) from None
    update = "update" in request.POST
    rows, _ = roster_import.preview(seat, text)
    seen = request.POST.get("notes_seen")
    if update and seen is not None and seen != _digest(rows):
        raise NotesChanged(text)
    entries = [row.entry for row in rows if row.entry and (update or not row.exists)]
    return _added(request, seat, entries, cleaned(OnceForm(request.POST))["key"], update)


@seated(GM)
@require_safe
def export_csv(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = f"{slugify(seat.campaign.name, allow_unicode=True) or 'campaign'}-gmcs.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(roster_import.exported(seat), "text/csv; charset=utf-8", headers=headers)
