"""The Step rules, the dice roller and the blank sheet."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from campaigns import randomness
from campaigns.access import PEOPLE, seated
from campaigns.forms import Form, NumberField
from campaigns.models import Game, Seat
from campaigns.web.context import variables
from characters.step import pages as sheet_pages
from characters.step.house_tables import tables_of
from reference import pages, plain_roller
from rules.errors import RuleError
from rules.step import dice, odds, reference
from rules.step.steps import MAX_STEP, Step
from rules.step.tables import DEFAULTS, Tables


class StepForm(Form):
    step = NumberField(1, MAX_STEP)


def _tables(seat: Seat | None) -> Tables:
    return tables_of(seat.campaign) if seat else DEFAULTS


def rules(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    seat = pages.seat_in(request, campaign_id)
    context = pages.searched(request, partial(reference.search, _tables(seat)), reference.SECTIONS)
    return pages.page(request, seat, Game.STEP, "step/rules", context)


def roller(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    """A roll goes into the address, so that a reload shows it and does not roll again."""
    seat = pages.seat_in(request, campaign_id)
    if plain_roller.is_asked(request):
        return plain_roller.roll(request)
    form = StepForm(plain_roller.games_values(request) or {"step": 6})
    if not form.is_valid():
        return pages.page(request, seat, Game.STEP, "step/roller", {"form": form})
    tables = _tables(seat)
    step = Step.of(tables, ("", form.cleaned_data["step"]))
    if request.method == "POST":
        faces = " ".join(str(face) for _, face in dice.roll(step.dice, randomness.dice).shown)
        return redirect(f"{request.path}?{urlencode(form.cleaned_data | {'faces': faces})}")
    context = {
        "form": form,
        "plain": plain_roller.shown(request),
        "step": step,
        "ladder": [(each, odds.chance(step.dice, each.number)) for each in tables.difficulties],
        "extreme": odds.extreme(step.dice),
        "thrown": _thrown(request.GET.get("faces", ""), step),
    }
    return pages.page(request, seat, Game.STEP, "step/roller", context)


def _thrown(faces: str, step: Step) -> dice.Throw | None:
    try:
        return dice.read(faces, step.dice)
    except RuleError:
        return None


def blank_sheet(request: HttpRequest, tables: Tables = DEFAULTS, back: str = "") -> HttpResponse:
    context = sheet_pages.blank_sheet(tables, back or reverse("step_rules"))
    return render(request, "characters/step/printed.html", variables(context))


@seated(PEOPLE)
def own_blank_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    return blank_sheet(request, _tables(seat), reverse("rules", args=[seat.campaign_id]))
