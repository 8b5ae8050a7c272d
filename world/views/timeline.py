from dataclasses import dataclass

from django.http import HttpRequest, QueryDict

from campaigns import backdrops
from campaigns.access import PEOPLE
from campaigns.clock import clock_of
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import number_in
from world.frame import Frame, frame_for, world_page
from world.names import WorldIndex
from world.timeline import Timeline, timeline_for


@dataclass(frozen=True)
class TimelinePage(Context):
    frame: Frame
    picture: str
    now: str
    timeline: Timeline
    query: QueryDict


@live(PEOPLE)
def timeline(request: HttpRequest, seat: Seat) -> Page:
    index = WorldIndex(seat)
    outline = index.outline
    query = request.GET
    context = TimelinePage(
        frame=frame_for(request, seat, outline),
        picture=backdrops.url(seat.campaign),
        now=str(clock_of(seat.campaign)),
        timeline=timeline_for(
            index,
            outline,
            query.get("page"),
            query.get("undated"),
            number_in(request, "at"),
        ),
        query=query,
    )
    return world_page("Timeline", "world/timeline.html", context, styles=["css/timeline.css"])
