"""A live page, its stream and its polls have one address and one view, so one check of access."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns import extensions
from campaigns.access import StreamAccess, View, find_seat, seat_of
from campaigns.database.prepared import prepared
from campaigns.database.snapshots import snapshot
from campaigns.live import fragments, polling
from campaigns.live.fragments import Fragment
from campaigns.live.stream import stream
from campaigns.live.stream_group import Subscriber
from campaigns.models import Role, Seat, SeatClaim
from campaigns.web import view_as
from campaigns.web.context import Context, Panel, variables


@dataclass(frozen=True)
class Tick:
    """A box that can be ticked before a button is pressed."""

    label: str
    name: str
    value: str


@dataclass(frozen=True)
class Button:
    label: str
    url: str
    values: tuple[tuple[str, str], ...] = ()
    ticks: tuple[Tick, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Something that waits for the viewer: a link to it, or buttons that answer it."""

    id: str
    text: str
    url: str = ""
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Page:
    title: str
    section: str  # the navigation link that it belongs under
    region: str  # the template of the part that follows the game
    context: Context | dict[str, Any] = field(default_factory=dict)
    shell: str = "campaigns/live.html"
    volatile: bool = False  # it can change without a write, so render it at each ping too
    scripts: Sequence[str] = ()  # static files, besides those that every live page has
    styles: Sequence[str] = ()


def live(
    roles: tuple[Role, ...], holds_a_key: bool = False
) -> Callable[[Callable[..., Page]], View]:
    """Calls the view as `view(request, seat, …)`, for the page and again for each frame.

    A page that `holds_a_key`, such as the invitation, has no compressed stream. The size of its
    frames would tell an eavesdropper whether some name that they chose is like the key.
    """

    def decorate(view: Callable[..., Page]) -> View:
        @wraps(view)
        def serve(
            request: HttpRequest, campaign_id: int, game: str = "", **arguments: Any
        ) -> HttpResponseBase:
            def frame_for(seat: Seat) -> tuple[Fragment, bool]:
                page = view(request, seat, **arguments)
                return _region(seat, page), page.volatile

            def frame(access: StreamAccess) -> tuple[Fragment, bool]:
                with view_as.links_for(request):
                    return frame_for(access.seat_of(request, roles, game))

            response: HttpResponseBase
            if request.headers.get("Accept") == "text/event-stream":
                holder = _holder(request, seat_of(request, campaign_id, roles, game))
                if request.resolver_match:  # every route that it tried, 12 KB, held for hours
                    request.resolver_match.tried = None
                keeps_regions = _take_parameter(request, fragments.PARAMETER)
                subscriber = Subscriber(request, frame, seat=holder, keeps_regions=keeps_regions)
                takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
                response = stream(campaign_id, subscriber, takes_gzip and not holds_a_key)
            elif stamp := request.headers.get(polling.HEADER):
                with snapshot():
                    seat = seat_of(request, campaign_id, roles, game)
                    response = polling.answer(stamp, seat, partial(frame_for, seat))
            else:
                with snapshot():
                    seat = seat_of(request, campaign_id, roles, game)
                    response = whole_page(request, seat, view(request, seat, **arguments))
            patch_vary_headers(response, ["Accept", polling.HEADER])
            return response

        return require_safe(never_cache(ensure_csrf_cookie(serve)))

    return decorate


def whole_page(request: HttpRequest, seat: Seat, page: Page) -> HttpResponse:
    """In its shell. A form that was posted to a live page's address can be refused with it."""
    context = {"seat": seat, "campaign_id": seat.campaign_id, "section": page.section}
    region = _region(seat, page).html()
    return render(request, page.shell, context | {"page": page, "region": region})


def _take_parameter(request: HttpRequest, name: str) -> bool:
    """Whether it was there. It is the stream's own, and must not reach the links of the page."""
    if name not in request.GET:
        return False
    query = request.GET.copy()
    del query[name]
    request.META["QUERY_STRING"] = query.urlencode()
    request.GET = QueryDict(query.urlencode())
    return True


def _holder(request: HttpRequest, seat: Seat) -> int:
    """A GM who looks through a player's eyes uses none of that player's streams."""
    own = find_seat(request, seat.campaign_id) if seat.previewed else None
    return (own or seat).pk


@prepared
def _claims(campaign_id: int) -> QuerySet[SeatClaim]:
    claims = SeatClaim.objects.filter(seat__campaign=campaign_id, seat__deleted_at=None)
    return claims.select_related("seat").order_by("pk")


def _region(seat: Seat, page: Page) -> Fragment:
    campaign = seat.campaign

    def framed(is_gm: bool, notices: list[Notice], popups: list[Panel]) -> Fragment:
        claims = [each for each in _claims(campaign.pk) if each.is_current] if is_gm else []
        context = {"campaign": campaign, "campaign_id": campaign.pk, "region": page.region}
        context |= {"is_gm": is_gm, "notices": notices, "claims": claims, "page_title": page.title}
        context["popups"] = popups
        context["rail_seat"] = None if page.section == "screen" else seat
        context |= variables(page.context)
        return fragments.rendered(partial(render_to_string, "campaigns/frame.html", context))

    if page.section == "screen":  # the same for every seat
        return campaign.once("screen", lambda: framed(is_gm=False, notices=[], popups=[]))
    notices = [notice for find in extensions.notices for notice in find(seat, page.section)]
    return framed(seat.is_gm, notices, popups_for(seat, page.section))


def popups_for(seat: Seat, section: str) -> list[Panel]:
    return [popup for find in extensions.popups for popup in find(seat, section)]
