from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, fold, fold_name, name_order
from campaigns.web.responses import action, cleaned, seated_page
from notes import access, actions, for_chat, passages, search
from notes.forms import ShareForm, VersionForm
from notes.history_page import history_page
from notes.links import LinkIndex, is_linkable
from notes.models import Audience, Note
from notes.names import likeness
from notes.targets import LinkTarget
from rules.errors import RuleError

SUGGESTIONS = 8


def _note(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(access.titled(seat), pk=note_id)


@action(PEOPLE)
def share(request: HttpRequest, seat: Seat, note_id: int) -> None:
    found = _note(seat, note_id)
    values = cleaned(ShareForm(request.POST))
    if values["audience"] == Audience.CHOSEN and not values["readers"]:
        values["audience"] = Audience.GM if found.is_gms else Audience.PRIVATE
    actions.share(seat, found, **values)


@seated(PEOPLE)
@require_safe
@never_cache
def markdown(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note = _note(seat, note_id)
    text = for_chat.with_title(for_chat.reader_for(seat), note)
    parts = for_chat.in_parts(text)
    context = {
        "note": note,
        "markdown": text,
        "parts": parts if len(parts) > 1 else [],
        "most": f"{for_chat.DISCORD_LENGTH:,}",
        "left_out": passages.count(note.text) if seat.is_gm and note.is_gms else 0,
        "is_unshared": note.audience != Audience.EVERYONE,
    }
    return seated_page(request, seat, "notes/for_chat.html", "notes", context)


def _with_its_home(index: LinkIndex, note_id: int) -> tuple[Note, LinkTarget]:
    """Any text that the seat may edit, whether a note or about a scene or a character."""
    found = get_object_or_404(access.readable(index.seat), pk=note_id)
    if not access.may_edit(index.seat, found):
        raise PermissionDenied("Only the GM can see what that page used to say.")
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
    names = [(each.name, each.label.lower()) for each in found[:SUGGESTIONS]]
    return JsonResponse({"names": names})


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
