"""A date as a file, and all of them as a feed."""

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import PEOPLE, seated
from campaigns.live.pages import Page, live
from campaigns.models import Campaign, Seat
from campaigns.web import addresses, view_as
from campaigns.web.responses import action
from scenes.models import GameSession
from schedule import actions, calendars, next_game
from schedule.models import Feed
from schedule.views.dates import dated_session

CONTENT_TYPE = "text/calendar; charset=utf-8"
MOST_IN_A_FEED = 200


def _home(request: HttpRequest, campaign: Campaign) -> str:
    path = view_as.address(reverse("campaign_home", args=[campaign.pk]), None)
    return addresses.origin_for_later(request) + path


@seated(PEOPLE)
@require_safe
@never_cache
def one_date(request: HttpRequest, seat: Seat, session_id: int) -> HttpResponse:
    session = dated_session(seat, session_id)
    file = calendars.written(seat.campaign, [session], _home(request, seat.campaign), is_feed=False)
    disposition = content_disposition_header(True, f"game-session-{session.number}.ics")
    return HttpResponse(file, CONTENT_TYPE, headers={"Content-Disposition": disposition})


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    """Not throttled: a calendar service asks for many feeds from one address, dead ones too."""
    held = Feed.objects.filter(token=token, user=F("seat__user")).values("seat")
    seats = Seat.reachable().filter(pk__in=held, campaign__deleted_at=None)
    seat = seats.select_related("campaign").first()
    if seat is None:
        raise Http404
    dated = GameSession.objects.filter(campaign=seat.campaign, starts_at__isnull=False)
    sessions = dated.order_by("-starts_at", "pk")[:MOST_IN_A_FEED]
    file = calendars.written(seat.campaign, sessions, _home(request, seat.campaign), is_feed=True)
    return HttpResponse(file, CONTENT_TYPE)


@live(PEOPLE, holds_a_key=True)
def calendar(request: HttpRequest, seat: Seat) -> Page:
    own = None if seat.previewed else Feed.objects.filter(seat=seat).first()
    origin = addresses.origin_for_later(request)
    address = origin + reverse("calendar_feed", args=[own.token]) if own else ""
    context = {
        "game": next_game.next_game(seat.campaign),
        "address": address,
        "subscribe": f"webcal:{address.partition(':')[2]}",
        "is_public": addresses.is_public(origin),
        "is_previewed": seat.previewed,
    }
    scripts = ["js/es5/game_times.js", "js/copy.js"]
    return Page(
        "Calendar",
        "home",
        "schedule/calendar.html",
        context,
        scripts=scripts,
        styles=["css/home.css"],
    )


@action(PEOPLE)
def make_feed(request: HttpRequest, seat: Seat) -> None:
    actions.make_feed(seat)


@action(PEOPLE)
def drop_feed(request: HttpRequest, seat: Seat) -> str:
    actions.drop_feed(seat)
    return "That address no longer works."
