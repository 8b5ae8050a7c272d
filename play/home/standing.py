"""Where a campaign stands, for the list of campaigns and the head of its home."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.standing import Standing
from play.scene_setting import setting_of
from scenes.events import SceneEnded, SceneStarted, SessionEnded
from scenes.models import GameSession, Scene
from schedule.next_game import upcoming

SAME_NIGHT = timedelta(hours=12)


def cover_of(campaign: Campaign) -> str:
    """The picture of the scene that was started last, as the table saw it."""
    played = Scene.objects.filter(campaign=campaign, started__isnull=False)
    return setting_of(campaign, played.order_by("started").last()).picture


def last_played(campaign: Campaign) -> datetime | None:
    scenes = [*SceneStarted.kinds(), *SceneEnded.kinds(), SessionEnded.kind]
    seen = campaign.entries.filter(secret=False, undone=None, kind__in=scenes)
    return seen.order_by("pk").values_list("created_at", flat=True).last()


def standing_of(campaign: Campaign) -> Standing:
    """It leads to Play on the night itself, and while there is no story to come back to."""
    played = last_played(campaign)
    is_tonight = played and timezone.now() - played < SAME_NIGHT and GameSession.under_way(campaign)
    coming = upcoming(campaign)
    is_new = played is None and coming is None
    return Standing(
        cover=cover_of(campaign),
        last_played=played,
        next_game=coming.starts_at if coming else None,
        url=reverse("play" if is_tonight or is_new else "campaign_home", args=[campaign.pk]),
    )
