"""Herbs, the stages of conditions, and effects that wait for consent."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SeenForm
from campaigns.history.events import Words
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, valid
from characters.access import played_by, within_reach
from characters.models import Character
from characters.public_ids import with_true_ids
from characters.sixten.actions import change
from characters.sixten.form_parts import slot_for
from characters.sixten.rulebook import rulebook_of
from characters.sixten.sheet_forms import HerbForm, TextForm
from play.results import answer_with, what_was_done
from play.sixten import forms
from play.sixten.actions import effects, slipping
from play.sixten.herb_notices import may_know
from play.sixten.models import PendingEffect
from play.sixten.thing_forms import HowForm, ListedConditionForm, MealsForm, SlipAnswerForm
from play.sixten.views.roll_pages import task_or_404
from rules.errors import RuleError
from rules.sixten import pouch
from rules.sixten.effects import Meals


@action(PEOPLE)
def take_herb(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    owner = played_by(seat, character_id)
    herbs = (*rulebook_of(seat.campaign).herbs, *pouch.house_herbs(owner.sixten))
    values = cleaned(forms.TakeForm(with_true_ids(seat, request.POST)).among(herbs))
    taker = within_reach(owner).get(values["taker"]) if values["taker"] else owner
    if taker is None:
        raise RuleError("They are not here to take it.")
    how = cleaned(HowForm(request.POST))["how"]
    act = {"": effects.take_herb, "hand": effects.hand_over, "slip": slipping.slip}[how]
    act(seat, owner, values["herb"], taker, values["left"])
    if how == "slip" and not seat.is_gm:
        return answer_with(Words("Only the GM is told of it."))
    return answer_with(what_was_done(seat) or Words("The dose is out of the pouch."))


@action(GM)
def dose(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    herb = cleaned(HerbForm(request.POST).among(rulebook_of(seat.campaign).herbs))["herb"]
    if cleaned(HowForm(request.POST))["how"] == "slip":
        slipping.slip_as_gm(seat, character, herb)
    else:
        effects.dose(seat, character, herb)


@action(PEOPLE)
def answer_slip(request: HttpRequest, seat: Seat, proposal_id: int) -> None:
    pending = access.get(seat, PendingEffect, proposal_id)
    if pending.parcel.slip and not may_know(seat, pending):
        raise Http404
    played_by(seat, pending.target_id)
    slipping.answer(seat, pending, **cleaned(SlipAnswerForm(request.POST)))


@action(PEOPLE)
def meals(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    values = cleaned(MealsForm(request.POST))
    change(seat, character, Meals(-values["number"] if values["eat"] else values["number"]))


@action(PEOPLE)
def add_listed_condition(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    house = rulebook_of(seat.campaign).house.conditions
    form = valid(ListedConditionForm(request.POST).among(house))
    effects.add_condition(seat, character, form.condition())


@action(PEOPLE)
def next_stage(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    effects.next_stage(seat, character, **cleaned(forms.StageForm(request.POST)))


@action(PEOPLE)
def go_without(request: HttpRequest, seat: Seat, character_id: int, task: str) -> str:
    character = played_by(seat, character_id)
    effects.go_without(seat, character, task_or_404(task).key, forms.key_of(request.POST))
    return "That is on the sheet."


@action(PEOPLE)
def go_mad(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    effects.go_mad(seat, character, slot_for(cleaned(TextForm(request.POST))["text"], seat))


@action(PEOPLE)
def answer(request: HttpRequest, seat: Seat, proposal_id: int) -> None:
    pending = access.get(seat, PendingEffect, proposal_id)
    if pending.parcel.slip:
        raise Http404
    played_by(seat, pending.target_id)
    values = cleaned(forms.AnswerForm(request.POST))
    effects.answer(
        seat,
        [pending],
        accept=not values["decline"],
        memories=values["memories"] or 0,
        named_memories=request.POST.getlist("memory"),
    )


@action(GM)
def accept_all(request: HttpRequest, seat: Seat) -> str | None:
    seen = cleaned(SeenForm(request.POST))["seen"]
    return effects.accept_all(seat, [access.get(seat, PendingEffect, pk) for pk in seen])
