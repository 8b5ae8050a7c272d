import json

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import PEOPLE, seated
from campaigns.live.pages import Page, live
from campaigns.models import Role, Seat
from campaigns.search_text import SearchQuery, fold, fold_name, name_order
from campaigns.web.responses import action, cleaned, posted, seated_page
from notes import access, actions, passages, search
from notes.forms import NoteForm, ShareForm, VersionForm
from notes.history_page import history_page
from notes.links import LinkIndex, is_linkable
from notes.models import Audience, Note
from notes.names import likeness
from notes.targets import LinkTarget
from rules.errors import RuleError

PAGE_LENGTH = 60
SUGGESTIONS = 8


def _note(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(access.titled(seat), pk=note_id)


def _audience(seat: Seat, note: Note) -> str:
    """Who else was chosen is none of a reader's business."""
    if note.audience == Audience.CHOSEN and not access.may_share(seat, note):
        return "Shown to you" if not seat.is_gm else Audience.CHOSEN.label
    if note.audience == Audience.GM and not note.is_gms:
        return "For the GM"
    return note.get_audience_display()


@live(PEOPLE)
def notes(request: HttpRequest, seat: Seat) -> Page:
    query = SearchQuery(request.GET.get("q", ""))
    tag = request.GET.get("tag", "")
    rows = access.titled(seat).annotate(tagged=Cast("tags", TextField()))
    lists = {each: json.loads(each) for each in rows.values_list("tagged", flat=True).distinct()}
    tags = {tag for each in lists.values() for tag in each}
    if tag:
        rows = rows.filter(tagged__in=[text for text, each in lists.items() if tag in each])
    index = LinkIndex(seat)
    found = search.matching(index, rows, query).defer("text", "folded", "folded_secrets")
    listed = found.select_related("author").order_by("-edited_at", "-pk")
    page = Paginator(listed, PAGE_LENGTH).get_page(request.GET.get("page"))
    gists = search.gists(index, list(page))
    for each in page:
        each.gist = gists[each.pk]
    context = {
        "rows": [(note, _audience(seat, note)) for note in page],
        "pages": page,
        "tags": sorted(tags, key=name_order),
        "tag": tag,
        "searched_for": query.text,
        "query": request.GET,
    }
    return Page("Notes", "notes", "notes/list.html", context)


@live(PEOPLE)
def note(request: HttpRequest, seat: Seat, note_id: int) -> Page:
    found = _note(seat, note_id)
    index = LinkIndex(seat)
    context = {
        "id": found.pk,
        "title": found.title,
        "tags": found.tags,
        "author": found.author,
        "html": index.html(found),
        "fault": index.parsed(found).fault,
        "unclosed": seat.is_gm and found.is_gms and passages.is_unclosed(found.text),
        "audience": _audience(seat, found),
        "backlinks": index.backlinks("note", found.pk),
        "may_edit": access.may_edit(seat, found),
        "has_history": found.version > 1,
        "may_delete": access.may_delete(seat, found),
    }
    if access.may_share(seat, found):
        players = Seat.objects.filter(campaign=seat.campaign, role=Role.PLAYER).exclude(pk=seat.pk)
        in_order = sorted(players, key=lambda each: name_order(each.name))
        chosen = set(found.readers.all())
        context["sharing"] = {
            "now": found.audience,
            "options": [(each, each.label) for each in (Audience.GM, Audience.EVERYONE)]
            if found.is_gms
            else [
                (Audience.PRIVATE, "Only me"),
                (Audience.GM, "Me and the GM"),
                (Audience.EVERYONE, "Everyone"),
            ],
            "players": [(each, each in chosen) for each in in_order],
        }
    return Page(found.title, "notes", "notes/note.html", context)


@seated(PEOPLE)
@never_cache
def write(request: HttpRequest, seat: Seat, note_id: int | None = None) -> HttpResponse:
    binned = access.titled(seat, deleted=True).filter(pk=note_id or 0).first()
    is_sent = note_id is not None and request.method == "POST"
    if is_sent and not (binned or access.titled(seat).filter(pk=note_id or 0).exists()):
        return _too_late(request, seat)
    if binned and request.method == "POST":  # to be refused with the text still in its editor
        found = binned
    else:
        found = _note(seat, note_id) if note_id else Note(title=request.GET.get("title", ""))
    if found.pk and not access.may_edit(seat, found):
        raise PermissionDenied("Only the GM can change that note.")
    initial = {"title": found.title, "tags": ", ".join(found.tags)}
    form = NoteForm(LinkIndex(seat), {"text": found}, posted(request), initial=initial)
    if form.is_valid():
        values = form.cleaned_data
        with form.saving():
            if found.pk:
                title = form.changed("title")
                tags = form.changed("tags")
                actions.edit(seat, found, form.edits["text"], title, tags, form.seen, form.index)
            else:
                found = actions.create(seat, values["title"], values["text"], values["tags"])
            return redirect(found)
    context = {"form": form, "note": found, "secrets": seat.is_gm and found.is_gms}
    return seated_page(request, seat, "notes/write.html", "notes", context)


def _too_late(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The note was erased, or taken from this reader, while its editor was open."""
    form = NoteForm(LinkIndex(seat), {"text": Note()}, request.POST)
    form.full_clean()
    form.add_error(None, "Not saved: that note is no longer there. Copy your text to keep it.")
    context = {"form": form, "note": Note(), "secrets": False}
    response = seated_page(request, seat, "notes/write.html", "notes", context)
    response.status_code = 404
    return response


@action(PEOPLE)
def share(request: HttpRequest, seat: Seat, note_id: int) -> None:
    found = _note(seat, note_id)
    values = cleaned(ShareForm(request.POST))
    if values["audience"] == Audience.CHOSEN and not values["readers"]:
        values["audience"] = Audience.GM if found.is_gms else Audience.PRIVATE
    actions.share(seat, found, **values)


@action(PEOPLE)
def delete(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    found = _note(seat, note_id)
    actions.set_deleted(seat, found, True)
    messages.success(request, f"“{found}” is in the bin.")
    return HttpResponseClientRedirect(reverse("notes", args=[seat.campaign_id]))


@action(PEOPLE)
def restore(request: HttpRequest, seat: Seat, note_id: int) -> str:
    found = access.titled(seat, deleted=True).filter(pk=note_id).first() or _note(seat, note_id)
    actions.set_deleted(seat, found, False)
    return f"“{found}” is back."


def _with_its_home(index: LinkIndex, note_id: int) -> tuple[Note, LinkTarget]:
    """Any text that the seat may edit, whether a note or about a scene or a character."""
    found = get_object_or_404(access.readable(index.seat), pk=note_id)
    if not access.may_edit(index.seat, found):
        raise PermissionDenied("Only the GM can see what that note used to say.")
    home = index.home_of(found)
    if home is None:
        raise Http404
    return found, home


@seated(PEOPLE)
@require_safe
@never_cache
def history(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    index = LinkIndex(seat)
    page = history_page(request, index, *_with_its_home(index, note_id))
    return seated_page(request, seat, "notes/history.html", "notes", page)


@action(PEOPLE)
def restore_version(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    index = LinkIndex(seat)
    found, home = _with_its_home(index, note_id)
    number = cleaned(VersionForm(request.POST))["version"]
    version = access.versions(seat, found).filter(number=number).first()
    if version is None:
        raise RuleError("There is no such version.")
    actions.restore_version(seat, version, index)
    messages.success(request, f"{version} is back. What it replaced is kept in the history.")
    return HttpResponseClientRedirect(home.url)


@seated(PEOPLE)
@require_safe
def mentions(request: HttpRequest, seat: Seat, kind: str, target_id: int) -> HttpResponse:
    index = LinkIndex(seat)
    target = index.target(kind, target_id)
    if target is None:
        raise Http404
    context = {"target": target, "backlinks": index.backlinks(kind, target_id)}
    return seated_page(request, seat, "notes/mentions.html", "notes", context)


@seated(PEOPLE)
@require_safe
def link_names(request: HttpRequest, seat: Seat) -> JsonResponse:
    query = SearchQuery(request.GET.get("q", ""))
    found = [each for each in LinkIndex(seat).matching(query) if is_linkable(each.name)]
    start = fold(query.text)
    found.sort(
        key=lambda each: (
            likeness(query.text, each.name),
            not fold_name(each.name).startswith(start),
            name_order(each.name),
        )
    )
    return JsonResponse({"names": [(each.name, each.kind) for each in found[:SUGGESTIONS]]})


@seated(PEOPLE)
@require_safe
@never_cache
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    query = SearchQuery(request.GET.get("q", ""))
    context = {
        "searched_for": query.text,
        "hits": search.find(seat, query),
        "campaign_id": seat.campaign_id,
    }
    if "HX-Request" in request.headers:
        return render(request, "notes/_hits.html", context)
    return seated_page(request, seat, "notes/search.html", "notes", context)
