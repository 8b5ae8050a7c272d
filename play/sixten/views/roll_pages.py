"""The page of one roll, which shows whichever step it has reached."""

from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from characters.access import played_by
from play.sixten import roll_steps
from play.sixten.models import SkillRoll
from play.sixten.notices import MAKING_A_ROLL
from play.sixten.roll_steps import RollPage
from rules.errors import RuleError
from rules.sixten.sheet import Sheet
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task


def task_or_404(key: str, sheet: Sheet | None = None) -> Task:
    try:
        return catalog.find(key, catalog.house_of(sheet) if sheet else ())
    except RuleError:
        raise Http404 from None


def own_roll(seat: Seat, check_id: int) -> SkillRoll:
    roll = access.get(seat, SkillRoll, check_id)
    roll.character = played_by(seat, roll.character_id)
    if roll.character.is_gmc:
        raise Http404
    return roll


@live(PEOPLE)
def declare(request: HttpRequest, seat: Seat, character_id: int, task: str) -> Page:
    character = played_by(seat, character_id)
    if character.is_gmc:
        raise Http404
    return _page(
        roll_steps.declare_page(seat, character, task_or_404(task, character.sixten), request.GET)
    )


@live(PEOPLE)
def roll_page(request: HttpRequest, seat: Seat, check_id: int) -> Page:
    undone = SkillRoll.everything.exclude(deleted_at=None).filter(pk=check_id).first()
    if undone and not played_by(seat, undone.character_id).is_gmc:
        return _page(roll_steps.undone_page(seat, undone))
    roll = own_roll(seat, check_id)
    if roll.reading:
        return _page(roll_steps.used_page(seat, roll))
    if roll.cast:
        return _page(roll_steps.pairing_page(seat, roll))
    task = roll.as_task
    return _page(roll_steps.declare_page(seat, roll.character, task, request.GET, called=roll))


def _page(step: RollPage) -> Page:
    title = step.heading.task.name
    # A call's banner must not cover the page that it leads to.
    is_called = isinstance(step, roll_steps.DeclarePage) and step.saved
    section = MAKING_A_ROLL if is_called else "roll"
    return Page(title, section, step.template, step, scripts=["js/sixten/dice.js"])
