"""The roster, and the pages that fill it."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import new_token
from campaigns import access, games
from campaigns.access import GM, PEOPLE, seated
from campaigns.errors import Repeated
from campaigns.forms import Form, IdsField, OnceForm
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Role, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import action, cleaned, number_in, posted, seated_page
from characters import roster_import, spreadsheets
from characters.access import known_to, plays
from characters.game import sheets_of
from characters.models import Character
from characters.roster_import import RosterEntry
from notes.markup import plain
from notes.models import Note
from rules.errors import RuleError
from rules.wording import counted

PAGE_LENGTH = 60
SALT = "import"

SORTS = {
    "": ("Everyone", Q()),
    "pcs": ("PCs", Q(is_gmc=False)),
    "gmcs": ("GMCs", Q(is_gmc=True)),
    "met": ("GMCs they have met", Q(is_gmc=True, met=True)),
    "unmet": ("GMCs they have not met", Q(is_gmc=True, met=False)),
    # Either game's sheet says so in one of these words, and those that have one are then read.
    "gone": ("Dead or retired", Q(sheet__icontains='"dead"') | Q(sheet__icontains='"retired"')),
}


@live(PEOPLE)
def roster(request: HttpRequest, seat: Seat) -> Page:
    query, sort = SearchQuery(request.GET.get("q", "")), request.GET.get("sort", "")
    everyone = known_to(seat).filter(is_extra=False).select_related("seat", "lent_to")
    found: Sequence[Character] | QuerySet[Character] = everyone.filter(is_gmc=False)
    if seat.is_gm:
        found = everyone.filter(SORTS.get(sort, SORTS[""])[1])
        if query or sort == "gone":
            found = [
                c for c in _matching(seat, list(found), query) if sort != "gone" or c.sheet.fate
            ]
    page = Paginator(found, PAGE_LENGTH).get_page(request.GET.get("page"))
    reader, ways = Viewpoint(seat.campaign, seat.is_gm), sheets_of(seat.campaign)
    context = {
        "rows": [
            {
                "card": ways.card(each, reader),
                "summary": ways.summary(each.sheet),
                "player": each.player.name if each.player else "",
                "lent": bool(each.borrower),
                "opens": plays(seat, each),
            }
            for each in page
        ],
        "pages": page,
        "query": request.GET,
        "searched_for": query.text,
        "sort": sort,
        "sorts": [(key, label) for key, (label, _) in SORTS.items()],
    }
    return Page(
        "Characters",
        "characters",
        games.of(seat.campaign).template("characters/roster.html"),
        context,
    )


def _matching(seat: Seat, characters: list[Character], query: SearchQuery) -> list[Character]:
    """By name, gear or Flaw, or by the GM's notes."""
    if not query:
        return characters
    about = Note.objects.filter(campaign=seat.campaign, kind="character")
    noted = about.filter(query.in_columns("folded", "folded_secrets"))
    pks = set(noted.values_list("subject", flat=True))
    kit = sheets_of(seat.campaign).kit
    return [c for c in characters if c.pk in pks or query.matches(c.name, kit(c.sheet))]


@action(GM)
def duplicate(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id)
    if not character.is_gmc:
        raise RuleError("Only a GMC can be duplicated.")
    key = cleaned(OnceForm(request.POST))["key"]
    [copy] = roster_import.add(seat, [roster_import.entries(seat, [character])[character.pk]], key)
    messages.success(request, f"{copy} is a copy of {character}.")
    return HttpResponseClientRedirect(copy.get_absolute_url())


class PickForm(OnceForm):
    picked = IdsField(error_messages={"required": "Tick at least one."})


@seated(GM)
def library(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The ready-made ones, or those of another campaign of this game that she runs."""
    seats = Seat.objects.filter(user=seat.user_id, role=Role.GM, campaign__deleted_at=None)
    others = (
        seats.filter(campaign__game=seat.campaign.game)
        .exclude(pk=seat.pk)
        .select_related("campaign")
    )
    chosen = number_in(request, "from")
    source = get_object_or_404(others, campaign=chosen) if chosen else None
    offered = roster_import.entries(source) if source else roster_import.library(seat)
    form = PickForm(posted(request))
    if form.is_valid():
        picked = [entry for pk, entry in offered.items() if pk in form.cleaned_data["picked"]]
        with form.refusals():
            return _added(request, seat, picked, form.cleaned_data["key"])
    context = {
        "form": form,
        "others": [each.campaign for each in others],
        "source": source and source.campaign,
        "rows": [
            (pk, e.name, sheets_of(seat.campaign).stat_line(e.sheet), plain(e.notes))
            for pk, e in offered.items()
        ],
    }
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


class UploadForm(Form):
    file = forms.FileField(
        label="A CSV file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv"}),
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )


@seated(GM)
def import_csv(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The file comes back from the preview, signed, and is read again when it is confirmed."""
    confirming = "text" in request.POST
    form = UploadForm(None if confirming else posted(request), request.FILES or None)
    ways = sheets_of(seat.campaign)
    context: dict[str, object] = {
        "form": form,
        "needed": [ways.columns[name][0] for name in ways.required],
        "optional": [heads[0] for name, heads in ways.columns.items() if name not in ways.required],
    }
    try:
        if confirming:
            return _confirmed(request, seat)
        if form.is_valid():
            data = form.cleaned_data["file"].read(spreadsheets.MAX_MEGABYTES * 2**20 + 1)
            context |= _previewed(seat, spreadsheets.decoded(data))
    except RuleError as error:
        context["refusal"] = str(error)
    return seated_page(request, seat, "characters/import.html", "characters", context)


def _previewed(seat: Seat, text: str) -> dict[str, object]:
    lines, ignored = roster_import.preview(seat, text)
    return {
        "lines": sorted(lines, key=lambda line: not line.fault),
        "ignored": ignored,
        "new": sum(bool(line.entry) and not line.exists for line in lines),
        "existing": sum(line.exists for line in lines),
        "bad": sum(bool(line.fault) for line in lines),
        "text": signing.dumps(text, salt=SALT, compress=True),
        "key": new_token(),
    }


def _confirmed(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        text = signing.loads(request.POST["text"], salt=SALT)
    except signing.BadSignature:
        raise RuleError("That preview is damaged. Choose the file again.") from None
    update, (lines, _) = "update" in request.POST, roster_import.preview(seat, text)
    entries = [line.entry for line in lines if line.entry and (update or not line.exists)]
    return _added(request, seat, entries, cleaned(OnceForm(request.POST))["key"], update)


@seated(GM)
@require_safe
def export_csv(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = f"{slugify(seat.campaign.name, allow_unicode=True) or 'campaign'}-gmcs.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(roster_import.exported(seat), "text/csv; charset=utf-8", headers=headers)
