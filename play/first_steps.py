"""What a new campaign needs before play. It leads the GM until a scene has been started."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.live.pages import Notice
from campaigns.models import Campaign, Role, Seat
from campaigns.prepared import prepared
from characters.models import Character
from scenes.models import Scene, Status


@dataclass(frozen=True)
class Step:
    section: str  # of the pages on which it is taken
    title: str
    how: str
    done: bool
    links: tuple[tuple[str, str], ...]  # each a label and a route


@prepared
def _a_started_scene(campaign_id: int) -> QuerySet[Scene, int]:
    started = Scene.everything.filter(campaign=campaign_id, started__isnull=False)
    return started.order_by().values_list("pk", flat=True)[:1]


def steps(campaign: Campaign) -> list[Step]:
    if _a_started_scene(campaign.pk):
        return []
    characters = Character.objects.filter(campaign=campaign)
    missing = [
        link
        for link, is_gmc in ((("New PC", "new_pc"), False), (("New GMC", "new_gmc"), True))
        if not characters.filter(is_gmc=is_gmc).exists()
    ]
    return [
        Step(
            "table",
            "Invite the players",
            "They scan a QR code and type a name. Pair a TV there too. "
            "With no phones at the table, skip this: you can act for everyone.",
            Seat.objects.filter(campaign=campaign, role=Role.PLAYER).exists(),
            (("Invite", "table"),),
        ),
        Step(
            "characters",
            "Make the cast",
            "Players make their PCs on their phones, or you do. "
            "Then make a GMC for them to meet, or take a ready-made one.",
            not missing,
            (*missing, ("Ready-made GMCs", "library")),
        ),
        Step(
            "scenes",
            "Plan a scene",
            "Give it a title, and say which GMCs are in it. The PCs come in by themselves.",
            Scene.objects.filter(campaign=campaign, status=Status.PLANNED).exists(),
            (("Plan scenes", "scenes"),),
        ),
        Step("play", "Start the scene", "The phones and the TV follow you from there.", False, ()),
    ]


def following(taken: list[Step]) -> Step | None:
    """The one after the furthest that is done, as any can be skipped."""
    furthest = max((place for place, step in enumerate(taken) if step.done), default=-1)
    return taken[furthest + 1] if taken else None


def lead_on(seat: Seat, section: str) -> Iterator[Notice]:
    """On the page of the step that was just taken."""
    if seat.is_gm and section in ("table", "characters", "scenes"):
        taken = steps(seat.campaign)
        step = following(taken)
        if step and step != taken[0] and taken[taken.index(step) - 1].section == section:
            url = reverse(step.section, args=[seat.campaign_id])
            yield Notice("next-step", f"Next, when you are ready: {step.title.lower()}", url)
