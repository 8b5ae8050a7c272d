"""What Play and the shared screen say between two game sessions."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.access import the_table
from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from notes.links import LinkIndex
from play.home import story_so_far
from play.home.story_so_far import OpenThread, Previously
from play.open_scenes import OpenScenes
from scenes.models import GameSession
from schedule.next_game import NextGame, next_game

THREADS_ON_THE_TV = 3


@dataclass(frozen=True)
class IdleScreen:
    previously: Previously | None
    next_game: NextGame | None
    threads: list[OpenThread]


@prepared
def _last_ended(campaign_id: int) -> QuerySet[GameSession, int]:
    ended = GameSession.objects.filter(campaign=campaign_id, ended__isnull=False)
    return ended.order_by("-ended").values_list("number", flat=True)[:1]


def just_ended(stage: OpenScenes) -> str:
    """The name of the game session that is over, until the next is being played."""
    return stage.campaign.once("lull", _just_ended, stage.campaign)


def _just_ended(campaign: Campaign) -> str:
    last = _last_ended(campaign.pk)
    return GameSession.name_of(last[0]) if last and not GameSession.under_way(campaign) else ""


def title(stage: OpenScenes) -> str:
    """Of a screen that has no scene to show."""
    return "Between game sessions" if just_ended(stage) else "Between scenes"


def idle_screen(stage: OpenScenes) -> IdleScreen | None:
    """Before the first game session too."""
    campaign = stage.campaign
    if just_ended(stage) or not (stage.watched or GameSession.under_way(campaign)):
        index = LinkIndex(the_table(campaign))
        threads, _ = story_so_far.open_threads(index)
        previously = story_so_far.previously(index)
        return IdleScreen(previously, next_game(campaign), threads[:THREADS_ON_THE_TV])
    return None
