"""Scenes and game sessions. The table knows of one once it has started, or has a date."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from ninja import Query, Router

from api.game import api_of
from api.shapes import Figure, figure_of, picture_address
from api.v1.basics import Id, PageOf, Paging, answers, one_of, paged, seat_for
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.game import sheets_of
from notes.access import titled
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from scenes.models import Appearance, Status
from scenes.models import GameSession as SessionRow
from scenes.models import Scene as SceneRow
from schedule import next_game

router = Router(tags=["Scenes"])


@dataclass(frozen=True, kw_only=True)
class Scene:
    """`place` is a note's id."""

    id: int
    title: str
    session: int
    status: Status
    place: int | None
    picture: str | None


@dataclass(frozen=True)
class Prep:
    kind: str
    aloud: str
    notes: str


@dataclass(frozen=True, kw_only=True)
class SceneInFull(Scene):
    """A player gets the `cast` of the scene that their PC is in, or that the TV shows."""

    cast: list[Figure] | None
    gm: Prep | None


@dataclass(frozen=True)
class Guest:
    """`answer` is yes, maybe or no."""

    name: str
    answer: str | None


@dataclass(frozen=True, kw_only=True)
class GameSession:
    """`status` is planned, started or over. `recap` is a note's id. Only a GM gets `title`."""

    id: int
    number: int
    title: str | None
    status: str
    starts_at: datetime | None
    ends_at: datetime | None
    teaser: str
    guests: list[Guest]
    recap: int | None


def known_scenes(seat: Seat) -> QuerySet[SceneRow]:
    scenes = SceneRow.objects.filter(campaign=seat.campaign_id)
    return scenes if seat.is_gm else scenes.filter(started__isnull=False)


def _readable(seat: Seat, ids: list[int | None]) -> set[int]:
    return set(titled(seat).filter(pk__in=[0, *filter(None, ids)]).values_list("pk", flat=True))


def _scenes(seat: Seat, rows: list[SceneRow]) -> list[Scene]:
    places = _readable(seat, [row.place_id for row in rows])
    return [
        Scene(
            id=row.pk,
            title=row.title,
            session=row.session_id,
            status=Status(row.status),
            place=row.place_id if row.place_id in places else None,
            picture=picture_address(row.campaign_id, row.picture_id),
        )
        for row in rows
    ]


def in_view(seat: Seat) -> list[SceneRow]:
    """The open scenes that the seat's pages show: first its own PCs', and then the TV's."""
    stage = api_of(seat.campaign).open_scenes(seat.campaign)
    own = [it for it in stage.present.values() if not seat.is_gm and it.character.is_held_by(seat)]
    others = list(stage.scenes.values()) if seat.is_gm else []
    return [*(stage.scenes[it.scene_id] for it in own), *filter(None, [stage.watched]), *others]


def _cast(seat: Seat, scene: SceneRow) -> list[Figure] | None:
    campaign = seat.campaign
    if not seat.is_gm:
        stage = api_of(campaign).open_scenes(campaign)
        is_shown = scene in in_view(seat)
        return [figure_of(campaign, card) for card in stage.cards(scene)] if is_shown else None
    sheets = sheets_of(campaign)
    reader = Viewpoint(campaign, is_gm=True)
    cast = Appearance.objects.filter(scene=scene, character__deleted_at=None)
    return [
        figure_of(campaign, sheets.card(each.character, reader))
        for each in cast.select_related("character")
        if each.present or not scene.is_open
    ]


@router.get("/{int:campaign_id}/scenes", response=answers(PageOf[Scene]))
def list_scenes(
    request: HttpRequest, campaign_id: int, paging: Query[Paging], session: Id | None = None
) -> Any:
    """In the order of play."""
    seat = seat_for(request, campaign_id)
    rows = known_scenes(seat).filter(session=session) if session else known_scenes(seat)
    return paged(rows, paging, lambda page: _scenes(seat, page))


@router.get("/{int:campaign_id}/scenes/{int:scene_id}", response=answers(SceneInFull))
def get_scene(request: HttpRequest, campaign_id: int, scene_id: int) -> SceneInFull:
    seat = seat_for(request, campaign_id)
    row = one_of(known_scenes(seat), scene_id, "scene")
    [scene] = _scenes(seat, [row])
    prep = None
    if seat.is_gm:
        texts = texts_about(campaign_id, "scene", row.pk, [Part.ALOUD, Part.NOTES])
        prep = Prep(row.kind, *map(LinkIndex(seat).editable, texts.values()))
    return SceneInFull(**vars(scene), cast=_cast(seat, row), gm=prep)


def _known_sessions(seat: Seat) -> QuerySet[SessionRow]:
    sessions = SessionRow.objects.filter(campaign=seat.campaign_id)
    is_public = Q(started__isnull=False) | Q(starts_at__isnull=False)
    return sessions if seat.is_gm else sessions.filter(is_public)


def _sessions(seat: Seat, rows: list[SessionRow]) -> list[GameSession]:
    recaps = _readable(seat, [row.recap_id for row in rows if row.ended])
    people = list(Seat.people(seat.campaign_id))
    replies = next_game.answers_to(rows)

    def guests(row: SessionRow) -> list[Guest]:
        asked = next_game.guests_of(people, replies[row.pk]) if row.starts_at else []
        return [] if row.ended else [Guest(each.name, each.answer or None) for each in asked]

    return [
        GameSession(
            id=row.pk,
            number=row.number,
            title=row.title if seat.is_gm else None,
            status="over" if row.ended else "started" if row.started else "planned",
            starts_at=row.starts_at,
            ends_at=row.ends_at if row.starts_at else None,
            teaser=row.teaser,
            guests=guests(row),
            recap=row.recap_id if row.recap_id in recaps else None,
        )
        for row in rows
    ]


@router.get("/{int:campaign_id}/sessions", response=answers(PageOf[GameSession]))
def list_game_sessions(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> Any:
    seat = seat_for(request, campaign_id)
    return paged(_known_sessions(seat), paging, lambda page: _sessions(seat, page))


@router.get("/{int:campaign_id}/sessions/{int:session_id}", response=answers(GameSession))
def get_game_session(request: HttpRequest, campaign_id: int, session_id: int) -> GameSession:
    seat = seat_for(request, campaign_id)
    [session] = _sessions(seat, [one_of(_known_sessions(seat), session_id, "game session")])
    return session
