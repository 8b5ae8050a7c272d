"""The pages that make and edit a Step character."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import GM, PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import posted, seated_page
from characters import actions
from characters.access import played_by
from characters.pages import created
from characters.step.forms import BuilderForm, FullForm, GearForm
from characters.step.house_tables import tables_of
from characters.step.pages import BuilderTotals, builder_totals
from rules.step.creation import BLANK, PATTERNS, STOCK
from rules.step.tables import Options


@dataclass(frozen=True)
class BuilderPage(Context):
    form: BuilderForm
    patterns: Iterable[str]  # the names of the presets
    like: str  # the preset that it started from
    options: Options
    totals: BuilderTotals


@seated(PEOPLE)
def new_pc(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Each change is posted by htmx, and answered with the totals."""
    tables = tables_of(seat.campaign)
    like = request.GET.get("like", "")
    form = BuilderForm(tables, PATTERNS.get(like, BLANK).sheet(tables), posted(request))
    form.full_clean()
    totals = builder_totals(form.sheet() if form.is_bound else form.start, tables)
    if "HX-Request" in request.headers:
        return render(request, "characters/step/_totals.html", variables(totals))
    if response := created(request, seat, form, form.legal_sheet):
        return response
    context = BuilderPage(
        form=form, patterns=PATTERNS, like=like, options=tables.options, totals=totals
    )
    return seated_page(request, seat, "characters/step/builder.html", "characters", context)


@seated(GM)
def new_gmc(request: HttpRequest, seat: Seat) -> HttpResponse:
    tables = tables_of(seat.campaign)
    like = request.GET.get("like", "")
    start = STOCK.get(like, BLANK).sheet(tables).but(is_gmc=True)
    form = FullForm(tables, start, posted(request))
    if response := created(request, seat, form, form.sheet):
        return response
    context = {"form": form, "patterns": STOCK, "like": like}
    return seated_page(request, seat, "characters/step/form.html", "characters", context)


@seated(PEOPLE)
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    form_class = FullForm if seat.is_gm else GearForm
    form = form_class(tables_of(seat.campaign), character.step, posted(request), character.name)
    if form.is_valid():
        with form.refusals():
            labels = [str(form[field].label) for field in form.values if field != "key"]
            name = form.values.get("name")
            edited = actions.edit(seat, character, name, lambda now: form.applied(now.step), labels)
            return redirect(edited)
    context = {"form": form, "character": character}
    return seated_page(request, seat, "characters/step/form.html", "characters", context)
