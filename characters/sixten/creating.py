"""The pages that make and edit a character."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns import door
from campaigns.access import GM, PEOPLE, seated
from campaigns.errors import Repeated
from campaigns.log import Reader
from campaigns.models import Seat
from characters import actions
from characters.access import known_to, played_by
from characters.models import Character
from characters.sixten import sheets
from characters.sixten.form_parts import CharacterForm
from characters.sixten.gmc_form import GmcForm
from characters.sixten.pc_forms import NewPcForm, OriginForm, OverridePcForm
from rules.sixten import creation, gmcs
from rules.sixten.creation import PACKAGES, SPREADS
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Gmc
from rules.sixten.skills import MAX_SLOTS


def _page(request: HttpRequest, seat: Seat, template: str, **context: object) -> HttpResponse:
    context |= {"seat": seat, "c": seat.campaign_id, "section": "characters"}
    return render(request, f"characters/{template}.html", context)


def _posted(request: HttpRequest) -> object:
    return request.POST if request.method == "POST" else None


@seated(PEOPLE)
def choose_origins(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        # The faces go into the address, so that reloading shows them and never rolls again.
        spread, package = creation.roll_origins(door.dice)
        query = {"spread": str(spread), "package": str(package), "rolled": "1"}
        return redirect(reverse("finish_pc", args=[seat.campaign_id], query=query))
    return _origins_page(request, seat, OriginForm(initial=request.GET.dict()))


def _origins_page(request: HttpRequest, seat: Seat, form: OriginForm) -> HttpResponse:
    return _page(request, seat, "origins", form=form, spreads=SPREADS, packages=PACKAGES)


@seated(PEOPLE)
def finish_pc(request: HttpRequest, seat: Seat) -> HttpResponse:
    origins = OriginForm(request.GET)
    if not origins.is_valid():
        return _origins_page(request, seat, origins)
    d6, d10 = origins.cleaned_data["spread"], origins.cleaned_data["package"]
    spread, package, gift = SPREADS[d6], PACKAGES[d10], creation.gift_for(d6, d10)
    form = NewPcForm(seat, _posted(request), spread, package, gift)
    if response := _create(request, seat, form):
        return response
    outline = creation.outline(spread, package)
    return _page(
        request,
        seat,
        "finish_pc",
        form=form,
        d6=d6,
        d10=d10,
        rolled="rolled" in request.GET,
        outline=sheets.layout(outline, Reader(seat.campaign, seat.is_gm)),
        gifts=[
            (each, outline.why_useless(each)) for each in (gift, *(g for g in Gift if g != gift))
        ],
        swap_gift=bool(outline.why_useless(gift)) or form["gift"].value() != gift,
        known=known_to(seat).values_list("name", flat=True),
    )


@seated(GM)
def new_gmc(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = GmcForm(seat, _posted(request))
    return _create(request, seat, form) or _page(request, seat, "gmc_form", form=form)


def _create(request: HttpRequest, seat: Seat, form: NewPcForm | GmcForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    with form.refusals():
        values = form.cleaned_data
        try:
            character = actions.create(seat, values["name"], form.sheet(), values["key"])
        except Repeated:
            return redirect("characters", seat.campaign_id)
        _warn(request, character)
        if "another" in request.POST:
            messages.success(request, f"{character} is saved.")
            return redirect(request.path)
        return redirect(character)
    return None


def _warn(request: HttpRequest, character: Character) -> None:
    if isinstance(character.sheet, Gmc) and gmcs.too_tough(character.sheet):
        messages.warning(
            request,
            f"{character} has {gmcs.TOUGHEST}× the Trait in all three thresholds, "
            "which is tougher than the book allows anyone.",
        )


@seated(PEOPLE)
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    kind = GmcForm if character.is_gmc else OverridePcForm if seat.is_gm else CharacterForm
    reader = Reader(seat.campaign, seat.is_gm)
    slots = {skill: sheets.slot_names(character.sheet, skill, reader) for skill in MAX_SLOTS}
    initial = kind.values_of(character.sheet, slots) | {"name": character.name}
    form = kind(seat, _posted(request), initial)
    if form.is_valid():
        with form.refusals():
            edits = form.edits
            character = actions.edit(
                seat, character, edits.get("name"), lambda now: form.applied(now, edits), [*edits]
            )
            _warn(request, character)
            return redirect(character)
    template = "gmc_form" if character.is_gmc else "pc_form"
    return _page(request, seat, template, form=form, character=character)
