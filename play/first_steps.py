"""What a new campaign needs before play. It leads the GM until a scene has been started."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, QuerySet
from django.urls import reverse

from campaigns.live.pages import Notice
from campaigns.models import Campaign, Role, Seat
from characters.models import Character
from scenes.models import Appearance, Scene


@dataclass(frozen=True)
class FirstStep:
    section: str  # of the pages on which it is taken
    title: str
    how: str
    done: bool
    links: tuple[tuple[str, str], ...]  # each a label and a route


def _progress(campaign_id: int) -> QuerySet[Campaign, Any]:
    characters = Character.objects.filter(campaign=campaign_id)
    return Campaign.objects.filter(pk=campaign_id).values(
        played=Exists(Scene.everything.filter(campaign=campaign_id, started__isnull=False)),
        players=Exists(Seat.objects.filter(campaign=campaign_id, role=Role.PLAYER)),
        pcs=Exists(characters.filter(is_gmc=False)),
        gmcs=Exists(characters.filter(is_gmc=True)),
        cast=Exists(
            Appearance.counting().filter(scene__campaign=campaign_id, character__is_gmc=True)
        ),
    )


def steps(campaign: Campaign) -> list[FirstStep]:
    [has] = _progress(campaign.pk)
    if has["played"]:
        return []
    missing = []
    if not has["pcs"]:
        missing.append(("New PC", "new_pc"))
    if not has["gmcs"]:
        missing.append(("New GMC", "new_gmc"))
    return [
        FirstStep(
            "table",
            "Invite the players",
            "They scan a QR code and type a name. Pair a TV there too. "
            "With no phones at the table, skip this: you can act for everyone.",
            has["players"],
            (("Invite", "table"),),
        ),
        FirstStep(
            "characters",
            "Make the cast",
            "Players make their player characters (PCs) on their phones, or you do. "
            "Then make a GM character (GMC) for them to meet, or take a ready-made one.",
            not missing,
            (*missing, ("Ready-made GMCs", "library")),
        ),
        FirstStep(
            "scenes",
            "Plan a scene",
            "Give it a title, and tap + for each GMC in it. The PCs come in by themselves.",
            has["cast"],
            (("Plan scenes", "scenes"),),
        ),
        FirstStep(
            "play",
            "Start the scene",
            "The TV follows you, and so does Play on each phone.",
            False,
            (),
        ),
    ]


def following(taken: list[FirstStep]) -> FirstStep | None:
    """The first that is left. A table with no phones goes on without the invitation."""
    if any(step.done for step in taken[1:]):
        taken = taken[1:]
    return next((step for step in taken if not step.done), None)


def lead_on(seat: Seat, section: str) -> Iterator[Notice]:
    """On the page of the furthest step that has been taken."""
    if seat.is_gm and section in ("table", "characters", "scenes"):
        taken = steps(seat.campaign)
        done = [each.section for each in taken if each.done]
        step = following(taken)
        if step and done[-1:] == [section]:
            url = reverse(step.section, args=[seat.campaign_id])
            yield Notice("next-step", f"Next, when you are ready: {step.title.lower()}", url)
