"""The pages that make and edit a Step character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import GM, PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.responses import posted, seated_page
from characters import actions, pages
from characters.access import played_by
from characters.step import sheets
from characters.step.forms import BuilderForm, FullForm, GearForm
from characters.step.house_tables import tables_of
from rules.step import creation
from rules.step.creation import BLANK, PATTERNS, STOCK


def _page(request: HttpRequest, seat: Seat, template: str, **context: object) -> HttpResponse:
    return seated_page(request, seat, f"characters/step/{template}.html", "characters", context)


@seated(PEOPLE)
def new_pc(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Each change is posted by htmx, and answered with the totals."""
    tables, like = tables_of(seat.campaign), request.GET.get("like", "")
    form = BuilderForm(tables, PATTERNS.get(like, BLANK).sheet(tables), posted(request))
    form.full_clean()
    sheet = form.sheet() if form.is_bound else form.start
    left = zip(("Attribute", "Skill"), creation.points_left(sheet, tables), strict=True)
    totals = {
        "left": [(what, n) for what, n in left if n],
        "figures": sheets.figures(sheet, tables)[3:4],
    }
    if "HX-Request" in request.headers:
        return render(request, "characters/step/_totals.html", totals)
    return pages.created(request, seat, form, form.legal_sheet) or _page(
        request,
        seat,
        "builder",
        form=form,
        patterns=PATTERNS,
        like=like,
        options=tables.options,
        **totals,
    )


@seated(GM)
def new_gmc(request: HttpRequest, seat: Seat) -> HttpResponse:
    tables, like = tables_of(seat.campaign), request.GET.get("like", "")
    start = STOCK.get(like, BLANK).sheet(tables).but(is_gmc=True)
    form = FullForm(tables, start, posted(request))
    return pages.created(request, seat, form, form.sheet) or _page(
        request, seat, "form", form=form, patterns=STOCK, like=like
    )


@seated(PEOPLE)
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character, kind = played_by(seat, character_id), FullForm if seat.is_gm else GearForm
    form = kind(tables_of(seat.campaign), character.step, posted(request), character.name)
    if form.is_valid():
        with form.refusals():
            labels = [str(form[name].label) for name in form.values if name != "key"]
            name = form.values.get("name")
            return redirect(
                actions.edit(seat, character, name, lambda now: form.applied(now.step), labels)
            )
    return _page(request, seat, "form", form=form, character=character)
