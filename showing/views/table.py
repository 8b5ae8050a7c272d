"""What the players and the shared screen ask for."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import EVERYONE, PEOPLE, seated
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, valid
from showing import access, forms, inbox
from showing.actions import receiving
from showing.models import Sort
from showing.subjects import Kind

PAGE_LENGTH = 40
VIEW = ("left", "top", "right", "bottom", "ping_x", "ping_y", "pings")


@live(PEOPLE)
def shown(request: HttpRequest, seat: Seat) -> Page:
    """All that a player has been shown or, with a key, a picture or a face."""
    received = list(inbox.received(seat).items())
    if key := request.GET.get("it"):
        named = [each for each in received if not each[0].note_id and each[0].key == key]
        line = next(iter(inbox.lines(seat, named)), None)
        if line is None:
            raise Http404
        context = {"line": line, "picture": named[0][0].picture_id}
        return Page(line.card.title, "notes", "showing/sight.html", context)
    pages = Paginator(received, PAGE_LENGTH).get_page(request.GET.get("page"))
    listing = {
        "lines": inbox.lines(seat, list(pages)),
        "pages": pages,
        "query": request.GET,
        "has_unread": any(is_unread for _, is_unread in received),
    }
    return Page("Shown to you", "notes", "showing/shown.html", listing)


@action(PEOPLE)
def mark_read(request: HttpRequest, seat: Seat) -> None:
    if "key" in request.POST:
        receiving.read_by_key(seat, cleaned(forms.KeyForm(request.POST))["key"])
        return
    choice = valid(forms.ChoiceForm(request.POST)).choice
    if choice.kind is Kind.PERSON:
        receiving.read_person(seat, choice.id)
    elif choice.kind is not Kind.PICTURE:
        receiving.read_page(seat, choice.id)


@action(PEOPLE)
def mark_all_read(request: HttpRequest, seat: Seat) -> None:
    receiving.read_all(seat)


@action(PEOPLE)
def put_off(request: HttpRequest, seat: Seat) -> None:
    receiving.put_off(seat, cleaned(forms.KeyForm(request.POST))["key"])


@seated(EVERYONE)
@require_safe
@never_cache
def map_view(request: HttpRequest, seat: Seat) -> JsonResponse:
    """A TV asks a few times a second, and only while it has a map."""
    slide = access.current_slide(seat.campaign)
    if slide is None or slide.sort != Sort.MAP:
        return JsonResponse({})
    return JsonResponse({"key": slide.subject.key} | {name: getattr(slide, name) for name in VIEW})
