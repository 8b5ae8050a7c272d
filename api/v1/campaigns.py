"""The campaign that a token is for, and its pictures."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from api.callers import caller_of
from api.shapes import for_a_token
from api.v1.basics import PageOf, Paging, answers, one_of, paged, seat_for
from campaigns.access import EVERYONE
from campaigns.clock import clock_of
from campaigns.models import Picture, Seat
from campaigns.web.responses import stored_picture
from notes.pictures.access import visible
from play.home.standing import cover_of
from schedule import next_game

listing = Router(tags=["Campaigns"])
router = Router(tags=["Campaigns"])

AN_IMAGE = {"schema": {"type": "string", "format": "binary"}}


@dataclass(frozen=True)
class You:
    """`role` is gm, player or screen, and `reach` is read, write or screen."""

    name: str
    role: str
    reach: str


@dataclass(frozen=True)
class NextGame:
    session: int
    name: str
    starts_at: datetime
    ends_at: datetime
    teaser: str


@dataclass(frozen=True)
class Campaign:
    """`game` is sixten or step. `today` is the date and time in the story."""

    id: int
    name: str
    game: str
    cover: str | None
    today: str
    next_game: NextGame | None
    you: You


def _campaign(request: HttpRequest, seat: Seat) -> Campaign:
    campaign = seat.campaign
    clock = clock_of(campaign)
    game = None
    if (coming := next_game.upcoming(campaign)) and coming.starts_at:
        game = NextGame(coming.pk, coming.name, coming.starts_at, coming.ends_at, coming.teaser)
    return Campaign(
        id=campaign.pk,
        name=campaign.name,
        game=campaign.game,
        cover=for_a_token(cover_of(campaign)),
        today=clock.calendar.in_words(clock.now),
        next_game=game,
        you=You(seat.name, seat.role, caller_of(request).token.reach),
    )


@listing.get("/campaigns", response=answers(PageOf[Campaign]))
def list_campaigns(request: HttpRequest, paging: Query[Paging]) -> Any:
    """A token belongs to a seat, so it has one campaign."""
    seat = seat_for(request, caller_of(request).token.seat.campaign_id, EVERYONE)
    return paged([seat], paging, lambda seats: [_campaign(request, each) for each in seats])


@router.get("/{int:campaign_id}", response=answers(Campaign))
def get_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    return _campaign(request, seat_for(request, campaign_id, EVERYONE))


@router.get(
    "/{int:campaign_id}/pictures/{int:picture_id}",
    response=answers(None),
    openapi_extra={
        "responses": {200: {"content": {"image/jpeg": AN_IMAGE, "image/webp": AN_IMAGE}}}
    },
)
def get_picture(request: HttpRequest, campaign_id: int, picture_id: int) -> HttpResponse:
    """A portrait, a cover or a scene's picture."""
    picture = one_of(visible(seat_for(request, campaign_id, EVERYONE)), picture_id, "picture")
    return stored_picture(bytes(Picture.objects.values_list("jpeg", flat=True).get(pk=picture.pk)))
