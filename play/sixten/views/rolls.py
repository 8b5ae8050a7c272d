"""The actions on a roll's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM, PEOPLE, View
from campaigns.forms import SeenForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.public_ids import with_true_ids
from encounters.sixten.forms import FacesForm, PairForm, SetsForm
from play.sixten import forms
from play.sixten.actions import rolls
from play.sixten.models import SkillRoll
from play.sixten.views.roll_pages import own_roll, task_or_404
from rules.sixten import assembly, gift_use
from rules.sixten.dice import Set
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import SetAssignment
from rules.sixten.tasks.results import RollChoices, RollResolver


def _faces(posted: QueryDict) -> str | None:
    return cleaned(FacesForm(posted))["faces"] if "faces" in posted else None


@action(PEOPLE)
def roll(request: HttpRequest, seat: Seat, character_id: int, task: str) -> HttpResponse:
    character = played_by(seat, character_id)
    found = task_or_404(task, character.sixten)
    form = forms.DeclarationForm(found, with_true_ids(seat, request.POST), character.sixten)
    values = cleaned(form)
    skill_roll = rolls.roll(
        seat, character, form.declaration(), _faces(request.POST), values["secret"], values["key"]
    )
    return HttpResponseClientRedirect(skill_roll.get_absolute_url())


@action(PEOPLE)
def roll_called(request: HttpRequest, seat: Seat, check_id: int) -> HttpResponse | None:
    """One that is made from its banner leads `onward`, to its dice."""
    skill_roll = own_roll(seat, check_id)
    posted = with_true_ids(seat, request.POST)
    form = forms.DeclarationForm(skill_roll.as_task, posted, skill_roll.character.sixten)
    cleaned(form)
    rolls.roll_called(seat, skill_roll, form.declaration(), _faces(request.POST))
    if "onward" in request.POST:
        return HttpResponseClientRedirect(skill_roll.get_absolute_url())
    return None


@action(GM)
def roll_for_all(request: HttpRequest, seat: Seat) -> str | None:
    seen = cleaned(SeenForm(request.POST))["seen"]
    return rolls.roll_for_all(seat, [own_roll(seat, pk) for pk in seen])


@action(PEOPLE)
def pass_up(request: HttpRequest, seat: Seat, check_id: int) -> None:
    rolls.pass_up(seat, own_roll(seat, check_id), **cleaned(forms.PassForm(request.POST)))


@action(PEOPLE)
def go_untrained(request: HttpRequest, seat: Seat, character_id: int, task: str) -> HttpResponse:
    character = played_by(seat, character_id)
    values = cleaned(forms.UntrainedForm(request.POST))
    skill_roll = rolls.go_untrained(seat, character, task_or_404(task), **values)
    return HttpResponseClientRedirect(skill_roll.get_absolute_url())


@action(PEOPLE)
def correct_faces(request: HttpRequest, seat: Seat, check_id: int) -> None:
    rolls.correct_faces(seat, own_roll(seat, check_id), **cleaned(FacesForm(request.POST)))


@action(PEOPLE)
def use(request: HttpRequest, seat: Seat, check_id: int) -> None:
    rolls.use(seat, own_roll(seat, check_id))


@action(GM)
def name_disaster(request: HttpRequest, seat: Seat, check_id: int) -> None:
    skill_roll = access.get(seat, SkillRoll, check_id)
    values = cleaned(forms.DisasterForm(request.POST))
    story = "" if values["nothing"] else values["story"]
    rolls.name_disaster(seat, skill_roll, story, values["hp"] or 0)


def shaping(change: Callable[[QueryDict, RollResolver], RollChoices]) -> View:
    """An action that changes the player's choices about a roll that has not been used."""

    @wraps(change)
    def view(request: HttpRequest, seat: Seat, check_id: int) -> None:
        posted = with_true_ids(seat, request.POST)
        rolls.reshape(seat, own_roll(seat, check_id), lambda now: change(posted, now))

    return action(PEOPLE)(view)


@shaping
def take_sets(posted: QueryDict, now: RollResolver) -> RollChoices:
    return now.with_sets(cleaned(SetsForm(posted))["sets"])


@shaping
def pair_dice(posted: QueryDict, now: RollResolver) -> RollChoices:
    new = Set(**cleaned(PairForm(posted)))
    sets = assembly.add_set(now.cast.roll, now.built.sets, new).sets
    return now.with_sets(sets).but(used=new)


def _target(now: RollResolver, values: dict[str, Any], key: str, is_posted: bool) -> int | None:
    """A set that turns from help to harm, or back, does not keep the target that it had."""
    aim = now.task_of(key).aim
    if not is_posted:
        return now.cast.declared.target if aim is now.task.aim else None
    target: int | None = values["target"]
    for place, earlier in enumerate(now.picks):
        if place == values["place"] and earlier.target == target:
            return target if now.task_of(earlier.task).aim is aim else None
    return target


@shaping
def pick(posted: QueryDict, now: RollResolver) -> RollChoices:
    values = cleaned(forms.PickForm(posted))
    key = values["use"] or now.task.key
    task = now.task_of(catalog.rolled_as(key))
    target = _target(now, values, key, is_posted="target" in posted)
    choices = cleaned(forms.ChoicesForm(task, posted))
    chosen = SetAssignment(values["dice"], key, target, choices)
    return now.shape.but(picks=now.repick(values["place"], chosen))


@shaping
def count_set(posted: QueryDict, now: RollResolver) -> RollChoices:
    return now.shape.but(used=cleaned(forms.UsedForm(posted))["dice"])


@shaping
def choose_gift(posted: QueryDict, now: RollResolver) -> RollChoices:
    value = posted.get("gift")
    gift = gift_use.find(now.sheet, value) if value else None
    gift_use.check(now.gifts_on_offer, gift)
    return now.shape.but(gifts=(gift,) if gift else ())
