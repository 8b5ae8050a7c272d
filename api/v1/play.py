"""The shared screen, the running encounter, and rolls."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.db.transaction import atomic
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from api.game import RollRequest, Task, api_of
from api.shapes import Encounter, Figure, figure_of, for_a_token
from api.v1.basics import Body, Id, PageOf, Paging, Words, answers, paged, seat_for
from api.v1.characters import played_by
from api.v1.log import Line, line_of
from api.v1.scenes import in_view
from campaigns.access import EVERYONE, GM, the_table
from campaigns.errors import Stale
from campaigns.history import log
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Seat
from characters.game import sheets_of
from notes.taps.actions import roll_dice as roll_plain_dice
from play.home import lull
from play.scene_setting import setting_of
from rules import plain_dice
from rules.errors import RuleError
from scenes.models import Scene
from showing.access import current_slide
from showing.cards import card_for

router = Router(tags=["Play"])

NO_ENCOUNTER = "No encounter is running there."


@dataclass(frozen=True)
class OnShow:
    title: str
    label: str
    picture: str | None


@dataclass(frozen=True)
class PassingRoll:
    """One outside an encounter. Its `key` stays the same while its `result` is settled."""

    key: str
    character: int
    headline: str
    detail: str
    result: str


@dataclass(frozen=True, kw_only=True)
class Screen:
    """Between scenes, `scene` is null, `title` is the campaign's, and `cast` is the party."""

    scene: int | None
    title: str
    place: str | None
    date: str
    time: str
    picture: str | None
    cast: list[Figure]
    encounter: Encounter | None
    on_show: OnShow | None
    rolls: list[PassingRoll]


@dataclass(frozen=True)
class Running:
    encounter: Encounter | None


@dataclass(frozen=True)
class Done:
    """The lines that it added to the log, and the encounter as it now stands."""

    lines: list[Line]
    encounter: Encounter | None


class Dice(Body):
    dice: Words = Field(description="Such as 2d6+1")
    secret: bool = Field(False, description="For a GM")


class TaskRoll(Body):
    task: Words
    faces: Words | None = Field(None, description="Of real dice, as they are keyed in on a page")
    secret: bool = Field(False, description="For a GM")
    target: Id | None = Field(None, description="System 6-10: someone in the scene")
    choices: Annotated[dict[Words, Words], Field(max_length=10)] = Field(
        default_factory=dict, description="System 6-10: those that the task asks for"
    )
    use: bool = Field(True, description="System 6-10: use the suggested sets at once")
    difficulty: int | None = Field(None, ge=1, le=1000, description="The Step rules")


class FighterRoll(Body):
    character: Id
    faces: Words | None = Field(None, description="Of real dice, as they are keyed in on a page")
    ready: bool = Field(True, description="System 6-10: take the suggested sets, and be ready")


class Advance(Body):
    key: Words | None = Field(None, description="Of the encounter's `next`. Another gives 409")
    scene: Id | None = Field(None, description="With none, the one that the TV shows")
    play_out: bool = Field(False, description="System 6-10: count on to the end of the round")


def _scene(seat: Seat, scene_id: int | None) -> Scene | None:
    return next((each for each in in_view(seat) if scene_id in (None, each.pk)), None)


def _encounter(seat: Seat, scene: Scene | None) -> Encounter | None:
    return api_of(seat.campaign).encounter(seat.campaign, scene, seat.is_gm) if scene else None


def _done(
    request: HttpRequest, seat: Seat, scene_id: int | None, act: Callable[[], object]
) -> Done:
    """The campaign stays locked, or another request's secret roll could be among the lines."""
    with atomic():
        since = Campaign.objects.select_for_update().get(pk=seat.campaign_id).revision
        act()
        seat = seat_for(request, seat.campaign_id)
        lines = log.lines_by(Viewpoint(seat.campaign, seat.is_gm), seat.pk, since)
    return Done(list(map(line_of, lines)), _encounter(seat, _scene(seat, scene_id)))


def _check_secrecy(seat: Seat, is_secret: bool) -> None:
    if is_secret and not seat.is_gm:
        raise PermissionDenied("Only the GM can roll in secret here.")


@router.get("/{int:campaign_id}/screen", response=answers(Screen))
def get_screen(request: HttpRequest, campaign_id: int) -> Screen:
    """What the TV shows. It is the same for every token, a GM's too."""
    campaign = seat_for(request, campaign_id, EVERYONE).campaign
    table = the_table(campaign)
    stage = api_of(campaign).open_scenes(campaign)
    encounter = _encounter(table, stage.watched)
    scene = stage.watched if encounter or not lull.just_ended(stage) else None
    setting = setting_of(campaign, scene)
    reader = Viewpoint(campaign, is_gm=False)
    party = (sheets_of(campaign).card(pc, reader) for pc in stage.pcs if not pc.sheet.fate)
    cards = stage.cards(scene) if scene else party
    sides = {each.id: each.side for each in encounter.fighters} if encounter else {}
    slide = current_slide(campaign)
    shown = card_for(table, slide.subject) if slide else None
    return Screen(
        scene=scene.pk if scene else None,
        title=setting.title,
        place=setting.place.name if setting.place else None,
        date=setting.date,
        time=setting.time,
        picture=for_a_token(setting.picture),
        cast=[figure_of(campaign, card, sides.get(card.id, "")) for card in cards],
        encounter=encounter,
        on_show=OnShow(shown.title, shown.label, for_a_token(shown.picture)) if shown else None,
        rolls=[
            PassingRoll(each.key, each.face, each.headline, each.detail, each.result)
            for each in api_of(campaign).roll_toasts(campaign).newest_first
        ],
    )


@router.get("/{int:campaign_id}/encounter", response=answers(Running))
def get_encounter(request: HttpRequest, campaign_id: int, scene: Id | None = None) -> Running:
    """That of your PC's scene, or else of the TV's. With the party split, a GM can name any."""
    seat = seat_for(request, campaign_id, EVERYONE)
    return Running(_encounter(seat, _scene(seat, scene)))


@router.post("/{int:campaign_id}/encounter/advance", response=answers(Done))
def advance(request: HttpRequest, campaign_id: int, body: Advance) -> Done:
    """For a GM. It does what the encounter's `next` says, such as counting one beat."""
    seat = seat_for(request, campaign_id, GM)
    scene = _scene(seat, body.scene)
    encounter = _encounter(seat, scene)
    if scene is None or encounter is None:
        raise Stale(NO_ENCOUNTER)
    if (step := encounter.next) is None:
        raise Stale(f"The encounter is waiting for {encounter.waiting_for or 'a choice'}.")
    if body.key not in (None, step.key):
        raise Stale("The encounter has moved on.", "key")
    game = api_of(seat.campaign)
    return _done(
        request, seat, scene.pk, lambda: game.advance(seat, scene, step.key, body.play_out)
    )


@router.post("/{int:campaign_id}/encounter/roll", response=answers(Done))
def roll_in_encounter(request: HttpRequest, campaign_id: int, body: FighterRoll) -> Done:
    """The roll that the encounter is waiting for, from one of your characters."""
    seat = seat_for(request, campaign_id)
    character = played_by(seat, body.character)
    game = api_of(seat.campaign)
    present = game.open_scenes(seat.campaign).present.get(character.pk)
    scene = _scene(seat, present.scene_id) if present else None
    if scene is None or _encounter(seat, scene) is None:
        raise Stale(f"{character} is in no running encounter.")
    act = partial(game.roll_in_encounter, seat, scene, character, body.faces, body.ready)
    return _done(request, seat, scene.pk, act)


@router.get(
    "/{int:campaign_id}/characters/{int:character_id}/tasks", response=answers(PageOf[Task])
)
def list_tasks(
    request: HttpRequest, campaign_id: int, character_id: int, paging: Query[Paging]
) -> Any:
    """What one of your characters can be asked to roll."""
    seat = seat_for(request, campaign_id)
    tasks = api_of(seat.campaign).tasks(seat.campaign, played_by(seat, character_id))
    return paged(tasks, paging, list)


@router.post("/{int:campaign_id}/characters/{int:character_id}/rolls", response=answers(Done))
def roll_task(request: HttpRequest, campaign_id: int, character_id: int, body: TaskRoll) -> Done:
    """A task, outside an encounter."""
    seat = seat_for(request, campaign_id)
    character = played_by(seat, character_id)
    _check_secrecy(seat, body.secret)
    asked = RollRequest(**body.model_dump(exclude={"secret"}), is_secret=body.secret)
    return _done(request, seat, None, partial(api_of(seat.campaign).roll, seat, character, asked))


@router.post("/{int:campaign_id}/rolls", response=answers(Done))
def roll_dice(request: HttpRequest, campaign_id: int, body: Dice) -> Done:
    """Plain dice, as in a note."""
    seat = seat_for(request, campaign_id)
    _check_secrecy(seat, body.secret)
    try:
        dice = plain_dice.parse(body.dice)
    except RuleError as error:
        raise RuleError(str(error), "dice") from None
    return _done(request, seat, None, partial(roll_plain_dice, seat, dice, body.secret))
