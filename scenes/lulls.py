"""Whether a game session is being played, or the table is between two.

One that ends in the middle of a scene starts the next at once, to carry that scene. Nobody is
playing it until a GM takes it up, or goes on with a roll or a fight.
"""

from django.db.models import Max

from campaigns import extensions
from campaigns.history.events import Topic
from campaigns.models import Campaign, Role
from scenes.models import GameSession, Scene


def kinds_of_play() -> list[str]:
    topics = (Topic.ROLLS, Topic.ENCOUNTERS)
    return [kind for kind, event in extensions.event_types.items() if event.topic in topics]


def last_end(campaign: Campaign) -> int:
    """The revision at which a game session last ended, or 0."""
    sessions = GameSession.objects.filter(campaign=campaign)
    last: int = sessions.aggregate(last=Max("ended", default=0))["last"]
    return last


def under_way(campaign: Campaign) -> GameSession | None:
    session = GameSession.current(campaign)
    if session is None or not session.started:
        return None
    since = last_end(campaign)
    if Scene.objects.filter(campaign=campaign, watched__gt=since).exists():
        return session
    play = campaign.entries.filter(revision__gt=since, kind__in=kinds_of_play(), undone=None)
    return session if play.filter(seat__role=Role.GM).exists() else None
