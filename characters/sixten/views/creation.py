"""The pages that make and edit a character."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.datastructures import MultiValueDict

from accounts.models import new_token
from campaigns import randomness
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import Form
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import posted, seated_page
from characters import actions, pages
from characters.access import known_names, played_by
from characters.models import Character, CharacterDraft
from characters.sixten import sheets
from characters.sixten.builder import BuilderForm, BuilderLayout, filled_in
from characters.sixten.form_parts import CharacterForm
from characters.sixten.gmc_form import GmcForm
from characters.sixten.pc_forms import OverridePcForm, OwnPcForm
from rules.sixten import creation, gmcs
from rules.sixten.creation import PACKAGES, SPREADS, Build
from rules.sixten.sheet import Gmc, Sheet
from rules.sixten.skills import MAX_SLOTS, Skill, Stat

REFUSALS = "builder_refusals"


class OriginForm(Form):
    spread = forms.TypedChoiceField(
        choices=[(face, each.name) for face, each in SPREADS.items()],
        coerce=int,
        error_messages={"required": "Pick a spread of Stats."},
    )
    package = forms.TypedChoiceField(
        choices=[(face, each.name) for face, each in PACKAGES.items()],
        coerce=int,
        error_messages={"required": "Pick a package of Skills."},
    )


@dataclass(frozen=True)
class BuilderPage(Context):
    form: BuilderForm
    known: list[str]  # names to suggest for a slot
    layout: BuilderLayout


def _page(
    request: HttpRequest, seat: Seat, template: str, context: Context | dict[str, Any]
) -> HttpResponse:
    return seated_page(request, seat, f"characters/sixten/{template}.html", "characters", context)


@seated(PEOPLE)
def choose_origins(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Each of the three ways to start stores a draft, so that a reload never rolls again."""
    way = request.POST.get("way")
    form = OriginForm(request.POST if way == "chart" else None)
    if way == "points":
        data = filled_in(Build(dict.fromkeys(Stat, 1), dict.fromkeys(Skill, 1)))
    elif way == "dice":
        d6, d10 = creation.roll_origins(randomness.dice)
        data = _from_chart(d6, d10, prefix=f"Rolled {d6} and {d10}: ")
    elif form.is_valid():
        data = _from_chart(form.cleaned_data["spread"], form.cleaned_data["package"])
    else:
        begun = CharacterDraft.objects.filter(seat=seat).exists()
        context = {"form": form, "begun": begun, "spreads": SPREADS, "packages": PACKAGES}
        return _page(request, seat, "origins", context)
    CharacterDraft.objects.update_or_create(
        seat=seat, defaults={"form": data | {"key": [new_token()]}}
    )
    return redirect("build_pc", seat.campaign_id)


def _from_chart(d6: int, d10: int, prefix: str = "") -> dict[str, list[str]]:
    origin = f"{prefix}{SPREADS[d6].name} {PACKAGES[d10].name}"
    return filled_in(creation.from_chart(d6, d10), origin)


@seated(PEOPLE)
def build_pc(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Every change is posted by htmx, stored, and answered with the totals."""
    stored = CharacterDraft.objects.filter(seat=seat)
    if request.method == "POST":
        data = {  # PostgreSQL cannot store a NUL
            name: [each.replace("\0", "") for each in values]
            for name, values in request.POST.lists()
            if name not in ("csrfmiddlewaretoken", "once") and "\0" not in name
        }
        stored.update(form=data)
    elif draft := stored.first():
        data = draft.form
    else:
        return redirect("new_pc", seat.campaign_id)
    form = BuilderForm(seat, MultiValueDict(data))
    finishing = request.method == "POST" and "HX-Request" not in request.headers
    form.fields["name"].required = finishing
    if finishing:
        if response := _create(request, seat, form):
            stored.delete()
            return response
        # Were this page the answer to a POST, reloading it later would store these old values.
        request.session[REFUSALS] = {name: [*errors] for name, errors in form.errors.items()}
        return redirect(request.path)
    for name, errors in request.session.pop(REFUSALS, {}).items():
        if name not in form.errors:
            form.add_error(name, errors)
    template = "_builder" if "HX-Request" in request.headers else "builder"
    context = BuilderPage(form=form, known=known_names(seat), layout=form.layout())
    return _page(request, seat, template, context)


@seated(GM)
def new_gmc(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = GmcForm(seat, posted(request))
    return _create(request, seat, form) or _page(request, seat, "gmc_form", {"form": form})


def _create(request: HttpRequest, seat: Seat, form: BuilderForm | GmcForm) -> HttpResponse | None:
    if response := pages.created(request, seat, form, form.sheet):
        _warn(request, form.cleaned_data["name"], form.sheet())
    return response


def _warn(request: HttpRequest, name: str, sheet: Sheet) -> None:
    if isinstance(sheet, Gmc) and gmcs.too_tough(sheet):
        messages.warning(
            request,
            f"{name} has {gmcs.TOUGHEST}× the Trait in all three thresholds, "
            "which is tougher than the book allows anyone.",
        )


@seated(PEOPLE)
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    form_class = _edit_form_class(seat, character)
    viewpoint = Viewpoint(seat.campaign, seat.is_gm)
    slots = {
        skill: sheets.slot_names(character.sixten, skill, viewpoint, seat) for skill in MAX_SLOTS
    }
    initial = form_class.values_of(character.sixten, slots) | {"name": character.name}
    form = form_class(seat, posted(request), initial)
    if form.is_valid():
        with form.refusals():
            edits = form.edits
            character = actions.edit(
                seat,
                character,
                name=edits.get("name"),
                change=lambda fresh: form.applied(fresh.sixten, edits),
                fields=list(edits),
            )
            _warn(request, character.name, character.sixten)
            return redirect(character)
    template = "gmc_form" if character.is_gmc else "pc_form"
    return _page(request, seat, template, {"form": form, "character": character})


def _edit_form_class(seat: Seat, character: Character) -> type[CharacterForm]:
    if character.is_gmc:
        return GmcForm
    return OverridePcForm if seat.is_gm else OwnPcForm
