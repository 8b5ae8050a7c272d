"""Herbs, the stages of conditions, and effects that wait for consent."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SeenForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by, within_reach
from characters.models import Character
from characters.public_ids import with_true_ids
from characters.sixten.form_parts import slot_for
from characters.sixten.sheet_forms import TextForm
from play.sixten import forms
from play.sixten.actions import effects
from play.sixten.models import PendingEffect
from play.sixten.views.roll_pages import task_or_404
from rules.errors import RuleError


@action(PEOPLE)
def take_herb(request: HttpRequest, seat: Seat, character_id: int) -> None:
    owner = played_by(seat, character_id)
    values = cleaned(forms.TakeForm(with_true_ids(seat, request.POST)))
    taker = within_reach(owner).get(values["taker"]) if values["taker"] else owner
    if taker is None:
        raise RuleError("They are not here to take it.")
    effects.take_herb(seat, owner, values["herb"], taker, values["left"])


@action(GM)
def dose(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    effects.dose(seat, character, **cleaned(forms.HerbForm(request.POST)))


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
    played_by(seat, pending.target_id)
    values = cleaned(forms.AnswerForm(request.POST))
    effects.answer(seat, [pending], accept=not values["decline"], memories=values["memories"] or 0)


@action(GM)
def accept_all(request: HttpRequest, seat: Seat) -> str | None:
    seen = cleaned(SeenForm(request.POST))["seen"]
    return effects.accept_all(seat, [access.get(seat, PendingEffect, pk) for pk in seen])
