"""The scenes that are set in a place, or tied to a thread or a handout."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from campaigns.clock import clock_of
from campaigns.models import Seat
from notes.models import Note
from rules import story_dates
from scenes.models import Scene, SceneTie, Status
from world.actions.ties import TIED_KINDS

SHOWN = 30
OFFERED = 60  # of those still to come, and as many of the last played


@dataclass(frozen=True)
class SceneLine:
    id: int
    title: str
    url: str  # none for a player, who has no page for it
    words: str
    is_open: bool
    is_secret: bool
    is_tied: bool


@dataclass(frozen=True)
class SceneList:
    lines: list[SceneLine]
    more: int
    may_tie: bool = False
    coming: Sequence[tuple[int, str]] = ()  # that it could be tied to
    played: Sequence[tuple[int, str]] = ()


def known_scenes(seat: Seat) -> QuerySet[Scene]:
    """The table knows a scene once it has started."""
    scenes = Scene.objects.filter(campaign=seat.campaign_id)
    return scenes if seat.is_gm else scenes.filter(started__isnull=False)


def scene_url(seat: Seat, scene_id: int) -> str:
    return reverse("scene", args=[seat.campaign_id, scene_id]) if seat.is_gm else ""


def _words(seat: Seat, scene: Scene) -> str:
    if scene.status == Status.PLAYED and scene.dated is not None:
        return story_dates.in_words(clock_of(seat.campaign).calendar, scene.dated)
    return scene.get_status_display()


def scenes_of(seat: Seat, note: Note) -> SceneList:
    """The latest to be played, and those still to come."""
    tied = set(SceneTie.objects.filter(note=note).values_list("scene", flat=True))
    scenes = known_scenes(seat)
    own = scenes.filter(Q(place=note) | Q(pk__in=tied or [0]))
    latest_first = own.order_by(F("started").desc(nulls_first=True), "-session_id", "-position")
    found = list(latest_first[:SHOWN])
    lines = [
        SceneLine(
            id=scene.pk,
            title=scene.title,
            url=scene_url(seat, scene.pk),
            words=_words(seat, scene),
            is_open=scene.is_open,
            is_secret=scene.started is None,
            is_tied=scene.pk in tied,
        )
        for scene in reversed(found)
    ]
    may_tie = seat.is_gm and note.is_gms and note.page_kind in TIED_KINDS
    more = own.count() - len(found) if found else 0
    if not may_tie:
        return SceneList(lines, more)
    others = scenes.exclude(pk__in=tied).values_list("pk", "title")
    return SceneList(
        lines=lines,
        more=more,
        may_tie=may_tie,
        coming=list(others.filter(status=Status.PLANNED)[:OFFERED]),
        played=list(others.filter(started__isnull=False).order_by("-started")[:OFFERED]),
    )
