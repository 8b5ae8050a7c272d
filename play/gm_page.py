"""What the GM's Play page has in any game."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest

from campaigns.history import log
from campaigns.history.log import LogLine
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, FoeHealth, LogEntry, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context
from characters.models import Character
from characters.shortlist import by_name, shortlist
from play import first_steps, gm_banner
from play.clock.controls import ClockControls, clock_controls
from play.drawer.trail import Trail
from play.first_steps import FirstStep
from play.gm_banner import Banner, SessionMenu
from play.home import lull
from play.open_scenes import OpenScenes
from play.scene_setting import setting_of
from rules.sides import Side
from scenes.actions.extras import extra_choices
from scenes.events import Left
from scenes.models import Absence, Appearance, GameSession, Scene, Status
from scenes.script import Script, script_in_play

COMING_SCENES = 8


@dataclass(frozen=True)
class ComingScene:
    id: int
    title: str
    kind: str
    session: str  # its name, if that is not the current one
    picture: str  # only the next has one


@dataclass(frozen=True)
class Offstage(Context):
    """Who could come into the scene."""

    absent: list[tuple[int, str, str]]  # each one's id and name, and any other scene they are in
    models: list[tuple[str, str]]  # what extras can be like
    many_gmcs: bool
    searched_for: str
    onlookers: list[Appearance]


class IdlePc(NamedTuple):
    pk: int
    name: str


@dataclass(frozen=True)
class IdlePcs(Context):
    """Those whom the GM is reminded to bring in."""

    newcomers: list[IdlePc]
    stranded: list[IdlePc]


@dataclass(frozen=True)
class GettingStarted(Context):
    steps: list[FirstStep]
    next_step: FirstStep | None


@dataclass(frozen=True)
class GmContext(Context):
    scene: Scene | None
    open_scenes: list[Scene]
    gm_banner: Banner
    session_menu: SessionMenu
    fighting: bool
    real_dice: bool
    lines: list[LogLine]  # between scenes, and while the drawer shows them
    sides: list[Side]
    health_options: list[tuple[str, str]]
    clock: ClockControls
    coming: list[ComingScene]  # between scenes, and while the drawer shows them
    idle: IdlePcs | None  # in a scene
    offstage: Offstage | None  # while the drawer shows them
    script: Script | None  # in a scene; in a fight, while the drawer shows it
    getting_started: GettingStarted | None  # between scenes
    just_ended: str = ""  # the game session, while the table is between two


def frame(request: HttpRequest, seat: Seat, stage: OpenScenes, fighting: bool) -> GmContext:
    campaign = seat.campaign
    scene = stage.watched
    query = SearchQuery(request.GET.get("q", ""))
    viewpoint = Viewpoint(campaign, is_gm=True)
    panel = Trail.of(request).shown
    session = GameSession.current(campaign)
    shows_script = not fighting or panel == "script"
    return GmContext(
        scene=scene,
        open_scenes=list(stage.scenes.values()),
        gm_banner=gm_banner.banner(stage, session),
        session_menu=gm_banner.session_menu(stage, session),
        fighting=fighting,
        real_dice=seat.real_dice,
        lines=log.newest_lines(viewpoint) if scene is None or panel == "log" else [],
        sides=list(Side),
        health_options=FoeHealth.choices,
        clock=clock_controls(campaign, fighting),
        coming=_coming(campaign, session) if scene is None or panel == "next" else [],
        idle=_idle_pcs(stage, scene) if scene else None,
        offstage=_offstage(stage, scene, query) if scene and panel == "add" else None,
        script=script_in_play(seat, scene) if scene and shows_script else None,
        getting_started=None if scene else _getting_started(campaign),
        just_ended="" if fighting else lull.just_ended(stage),
    )


def cast_of(stage: OpenScenes, scene: Scene) -> list[Appearance]:
    """The GMCs first."""
    return sorted(stage.casts[scene.pk], key=lambda each: not each.character.is_gmc)


def _getting_started(campaign: Campaign) -> GettingStarted:
    steps = first_steps.steps(campaign)
    return GettingStarted(steps, first_steps.following(steps))


def _coming(campaign: Campaign, session: GameSession | None) -> list[ComingScene]:
    planned = Scene.objects.filter(campaign=campaign, status=Status.PLANNED)
    return [
        ComingScene(
            id=scene.pk,
            title=scene.title,
            kind=scene.get_kind_display(),
            session="" if scene.session == session else scene.session.name,
            picture="" if place else setting_of(campaign, scene, for_gm=True).picture,
        )
        for place, scene in enumerate(planned.select_related("session")[:COMING_SCENES])
    ]


def _ever_cast(stage: OpenScenes, scene: Scene) -> dict[int, Character]:
    return {
        each.character_id: each.character
        for each in stage.ever_cast[scene.pk]
        if not each.character.deleted_at
    }


def _offstage(stage: OpenScenes, scene: Scene, query: SearchQuery) -> Offstage:
    cast = _ever_cast(stage, scene)
    scene_of = {pk: stage.scenes[each.scene_id] for pk, each in stage.present.items()}
    listed = shortlist(stage.campaign.pk, query)
    in_play = (each.character for each in stage.present.values() if not each.character.is_extra)
    roster = {each.pk: each for each in (*stage.pcs, *in_play, *listed.gmcs)} | cast
    others = [
        each
        for each in by_name(roster.values())
        if scene_of.get(each.pk) != scene and not each.sheet.fate
    ]
    if query:
        others = [each for each in others if query.matches_name(each.name)]
    return Offstage(
        absent=[(each.pk, each.name, str(scene_of.get(each.pk, ""))) for each in others],
        models=extra_choices(stage.campaign, listed.gmcs),
        many_gmcs=listed.is_partial,
        searched_for=query.text,
        onlookers=[each for each in stage.casts[scene.pk] if each.onlooker],
    )


def _idle_pcs(stage: OpenScenes, scene: Scene) -> IdlePcs:
    idle = _idle(stage)
    newcomers = _newcomers(idle, _ever_cast(stage, scene))
    stranded = [pc for pc in _stranded(scene, idle) if pc not in newcomers]
    return IdlePcs(
        newcomers=[IdlePc(pc.pk, pc.name) for pc in newcomers],
        stranded=[IdlePc(pc.pk, pc.name) for pc in stranded],
    )


def _idle(stage: OpenScenes) -> list[Character]:
    """The PCs who are in no scene, though their players are here."""
    idle = [pc for pc in stage.pcs if not (pc.sheet.fate or pc.pk in stage.present)]
    if not idle:
        return []
    absent = Absence.current(stage.campaign).values_list("character", flat=True)
    return [pc for pc in idle if pc.pk not in absent]


def _newcomers(idle: list[Character], cast: dict[int, Character]) -> list[Character]:
    """New PCs, and those whose player has lost another in this scene."""
    bereft_seats = {each.seat_id for each in cast.values() if each.sheet.fate} - {None}
    uncast = (pc for pc in idle if pc.pk not in cast)
    return [pc for pc in uncast if not pc.met or pc.seat_id in bereft_seats]


def _stranded(scene: Scene, idle: list[Character]) -> list[Character]:
    """Those whose own scene has ended during this one, and those who have been absent from it.

    Whoever the GM has since taken out of this scene is meant to be out.
    """
    if not idle:
        return []
    since = scene.started or 0
    ended = Appearance.objects.filter(character__in=idle, scene__ended__gt=since)
    absences = Absence.everything.filter(character__in=idle).filter(
        Q(session__ended__gt=since) | Q(session__ended=None)
    )
    ids = ended.order_by().values_list("character", flat=True)
    stranded = set(ids.union(absences.values_list("character", flat=True)))
    if stranded:
        stranded -= _taken_out(scene)
    return [pc for pc in idle if pc.pk in stranded]


def _taken_out(scene: Scene) -> set[int]:
    """Those whose latest move was to leave it, in an action that did nothing else."""
    entries = LogEntry.objects.filter(campaign=scene.campaign_id, revision__gt=scene.started or 0)
    leavings = entries.filter(kind=Left.kind, undone=None)
    with_more = entries.filter(revision__in=leavings.values("revision")).exclude(kind=Left.kind)
    for_a_reason = set(with_more.values_list("revision", flat=True))
    latest = {
        data["character"]: data["scene"] == scene.pk and revision not in for_a_reason
        for revision, data in leavings.order_by("pk").values_list("revision", "data")
    }
    return {character for character, is_taken_out in latest.items() if is_taken_out}
