"""What the GM has yet to do before the next game."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Campaign, Role, Seat
from characters.access import shown_pcs
from notes.models import Note
from rules.wording import listed
from scenes.game import scenes_of
from scenes.models import Appearance, GameSession, Scene, SceneKind, Status

MOST_SCENES = 8
NEED_A_GMC = (SceneKind.TALK, SceneKind.ARGUMENT, SceneKind.FIGHT, SceneKind.CHASE)


@dataclass(frozen=True)
class Chore:
    icon: str
    title: str
    detail: str
    url: str


def chores(campaign: Campaign, session: GameSession | None) -> list[Chore]:
    """For that game session, which may be yet to be added."""
    return [*_scenes(campaign, session), *_players(campaign)]


def _scenes(campaign: Campaign, session: GameSession | None) -> Iterator[Chore]:
    planned = Scene.objects.filter(session=session.pk if session else 0, status=Status.PLANNED)
    scenes = list(planned[:MOST_SCENES])
    ids = [0, *(scene.pk for scene in scenes)]
    texts = Note.objects.filter(campaign=campaign, kind="scene", subject__in=ids).exclude(text="")
    written = set(texts.values_list("subject", flat=True))
    gmcs = defaultdict(list)
    for each in Appearance.counting().filter(scene__in=ids, character__is_gmc=True):
        if not each.is_void:
            gmcs[each.scene_id].append(each)
    if not scenes:
        url = session.get_absolute_url() if session else reverse("scenes", args=[campaign.pk])
        yield Chore("clapperboard", "No scene is planned", "Plan one, or improvise.", url)
    for scene in scenes:
        lacks = [] if scene.pk in written else ["nothing is written"]
        if scene.kind in NEED_A_GMC and not gmcs[scene.pk]:
            lacks.append("no GMC is cast")
        lacks += scenes_of(campaign).unprepared(gmcs[scene.pk])
        if lacks:
            detail = "; ".join(lacks)
            url = scene.get_absolute_url()
            yield Chore("clapperboard", scene.title, f"{detail[0].upper()}{detail[1:]}.", url)


def _players(campaign: Campaign) -> Iterator[Chore]:
    playing = {pc.seat_id for pc in shown_pcs(campaign) if not pc.sheet.fate}
    players = Seat.objects.filter(campaign=campaign, role=Role.PLAYER, user__isnull=False)
    if idle := [seat.name for seat in players if seat.pk not in playing]:
        title = f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} no character"
        url = reverse("characters", args=[campaign.pk])
        yield Chore("user-plus", title, "Hand one over, or let them make their own.", url)
