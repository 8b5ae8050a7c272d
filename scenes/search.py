"""What of the scenes and game sessions a seat can link to, and find."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from notes.search import Hit
from notes.targets import LinkTargets
from scenes.models import GameSession, Scene


@prepared
def _titles(campaign_id: int, is_gm: bool) -> QuerySet[Scene, tuple[int, str]]:
    """The table knows a scene's title once it has started."""
    scenes = Scene.objects.filter(campaign=campaign_id)
    if not is_gm:
        scenes = scenes.filter(started__isnull=False)
    return scenes.values_list("pk", "title")


def link_targets(seat: Seat) -> LinkTargets:
    titles = dict(_titles(seat.campaign_id, seat.is_gm))
    return LinkTargets(titles, lambda _: "scene" if seat.is_gm else "")


def found_sessions(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    if not seat.is_gm:
        return
    for session in GameSession.objects.filter(campaign=seat.campaign_id):
        if session.title and query.matches(session.title):
            yield Hit(str(session), "Game session", session.get_absolute_url())
