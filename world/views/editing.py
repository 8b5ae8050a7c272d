"""The editor of a page."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import backdrops
from campaigns.access import PEOPLE, seated
from campaigns.clock import clock_of
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import number_in, posted, seated_page
from notes import access, actions, icons
from notes.links import LinkIndex
from notes.models import Audience, Note, PageKind
from rules import story_dates
from world import kinds
from world.cards import backdrops_of
from world.homes import homes_for
from world.outline import Outline, outline_for
from world.page_form import PageForm
from world.views.page import find_page


def _new_page(request: HttpRequest, seat: Seat, outline: Outline) -> Note:
    kind = kinds.named(request.GET.get("kind", "")) or PageKind.NOTE
    parent = outline.nodes.get(number_in(request, "parent") or 0)
    return Note(
        campaign=seat.campaign,
        author=None if seat.is_gm else seat,
        audience=Audience.GM if seat.is_gm else Audience.PRIVATE,
        title=request.GET.get("title", ""),
        text=kinds.template(kind, keeps_secrets=seat.is_gm),
        page_kind=kind,
        parent_id=parent.id if parent and (parent.is_gms or not seat.is_gm) else None,
        dated=clock_of(seat.campaign).now if kind is PageKind.EVENT else None,
    )


@seated(PEOPLE)
@never_cache
def write(request: HttpRequest, seat: Seat, note_id: int | None = None) -> HttpResponse:
    outline = outline_for(seat)
    binned = access.titled(seat, deleted=True).filter(pk=note_id or 0).first()
    is_sent = request.method == "POST"
    if note_id is None:
        found = _new_page(request, seat, outline)
    elif is_sent and binned:  # to be refused with the text still in its editor
        found = binned
    elif is_sent and note_id not in outline.nodes:
        return _too_late(request, seat, outline)
    else:
        found = find_page(seat, note_id)
    if not access.may_edit(seat, found):
        raise PermissionDenied("Only the GM can change that page.")
    form = PageForm(LinkIndex(seat), outline, found, posted(request))
    if form.is_valid():
        with form.saving():
            return redirect(_save(seat, found, form))
    return _editor(request, seat, found, form)


def _save(seat: Seat, note: Note, form: PageForm) -> Note:
    values = form.cleaned_data
    if not note.pk:
        return actions.create(seat, values["title"], values["text"], values["tags"], form.details)
    title = form.changed("title")
    tags = form.changed("tags")
    actions.edit(seat, note, form.edits["text"], title, tags, form.seen, form.index, form.details)
    return note


def _editor(request: HttpRequest, seat: Seat, note: Note, form: PageForm) -> HttpResponse:
    clock = form.clock
    parent = str(form["parent"].value() or "")
    chosen = int(parent) if parent.isdecimal() and len(parent) < 18 else None
    context = {
        "form": form,
        "note": note,
        "campaign": seat.campaign,
        "secrets": seat.is_gm and note.is_gms,
        "homes": homes_for(form.outline, SearchQuery(""), note.is_gms, note.pk, [chosen]),
        "chosen": chosen,
        "inherited": _inherited_backdrop(seat, form.outline, chosen),
        "icons": icons.CHOICES,
        "months": [(str(place), month) for place, month in enumerate(clock.calendar.months)],
        "today": story_dates.in_words(clock.calendar, clock.now),
        "this_year": story_dates.date_of(clock.calendar, clock.now).year,
        "templates": {}
        if note.pk
        else {it.value: kinds.template(it, seat.is_gm) for it in PageKind},
    }
    return seated_page(request, seat, "world/editor.html", "notes", context)


def _inherited_backdrop(seat: Seat, outline: Outline, parent: int | None) -> str:
    if parent is None or parent not in outline.nodes:
        return backdrops.url(seat.campaign)
    return backdrops_of(seat, outline, [parent])[0]


def _too_late(request: HttpRequest, seat: Seat, outline: Outline) -> HttpResponse:
    """The note was erased, or taken from this reader, while its editor was open."""
    blank = _new_page(request, seat, outline)
    form = PageForm(LinkIndex(seat), outline, blank, request.POST)
    form.full_clean()
    form.add_error(None, "Not saved: that page is no longer there. Copy your text to keep it.")
    response = _editor(request, seat, blank, form)
    response.status_code = 404
    return response


@seated(PEOPLE)
@require_safe
@never_cache
def parent_options(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For the menu of what a page lies inside, which cannot list a whole world."""
    outline = outline_for(seat)
    moving = outline.nodes.get(number_in(request, "moving") or 0)
    chosen = number_in(request, "parent")
    homes = homes_for(
        outline,
        SearchQuery(request.GET.get("sought", "")),
        for_gms_page=moving.is_gms if moving else seat.is_gm,
        moving=moving.id if moving else None,
        always=[chosen],
    )
    return render(request, "world/_parent_options.html", {"homes": homes, "chosen": chosen})
