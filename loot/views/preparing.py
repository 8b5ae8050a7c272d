"""The GM's pages for a piece of loot."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns.access import GM, get, seated
from campaigns.errors import Repeated
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, posted, seated_page
from loot import display, lots
from loot.actions import preparing
from loot.display import Line, Texts
from loot.forms import LootForm, home_key
from loot.game import has_loot
from loot.models import Home, Loot
from loot.panels import STYLES
from loot.takers import Taker, takers
from notes import pictures
from notes.access import titled
from notes.links import LinkIndex
from notes.taps.views import SeenForm
from rules.errors import RuleError
from rules.loot import Money
from rules.wording import listed
from scenes.models import Scene


@dataclass(frozen=True)
class LootPage(Context):
    loot: Loot
    line: Line
    texts: Texts
    picture: str
    home: Home | None
    takers: list[Taker]
    holders: str


def _home_of(loot: Loot) -> Home | None:
    home = loot.scene or loot.place
    return home if home and not home.deleted_at else None


def _section(loot: Loot) -> str:
    return "notes" if loot.place_id else "scenes"


def _way_back(loot: Loot) -> str:
    home = _home_of(loot)
    return home.get_absolute_url() if home else reverse("stash", args=[loot.campaign_id])


@live(GM)
def loot(request: HttpRequest, seat: Seat, loot_id: int) -> Page:
    row = get(seat, Loot, loot_id)
    home = _home_of(row)
    context = LootPage(
        loot=row,
        line=display.of_loot(seat.campaign, row),
        texts=display.texts(LinkIndex(seat), row),
        picture=display.picture_url(row, "picture"),
        home=home,
        takers=takers(seat.campaign, home),
        holders=listed(lots.holders(seat.campaign, [row])),
    )
    return Page(context.line.name, _section(row), "loot/loot.html", context, styles=STYLES)


def _blank(seat: Seat, key: str) -> Loot:
    """An unsaved one, at the home that the address names."""
    kind, _, pk = key.partition("-")
    if not (pk.isdecimal() and len(pk) < 18):
        return Loot(campaign=seat.campaign)
    if kind == "scene":
        return Loot(campaign=seat.campaign, scene=get(seat, Scene, int(pk), deleted_too=True))
    notes = titled(seat) | titled(seat, deleted=True)
    return Loot(campaign=seat.campaign, place=get_object_or_404(notes, pk=pk))


def _form_page(request: HttpRequest, seat: Seat, form: LootForm, row: Loot) -> HttpResponse:
    back = row.get_absolute_url() if row.pk else _way_back(row)
    context = {"form": form, "loot": row, "home": _home_of(row), "back": back}
    return seated_page(request, seat, "loot/edit.html", _section(row), context)


@seated(GM)
def new_loot(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not has_loot(seat.campaign):
        raise Http404
    blank = _blank(seat, request.GET.get("at", ""))
    form = LootForm(LinkIndex(seat), blank, posted(request))
    if form.is_valid():
        with form.refusals():
            home = form.chosen_home()
            if home is None:
                raise RuleError("Choose a scene or a place.", "home")
            try:
                row = preparing.prepare(seat, home, form.details(), key=form.cleaned_data["key"])
            except Repeated:
                return redirect(home)
            if "another" in request.POST:
                messages.success(request, f"Saved: {display.of_loot(seat.campaign, row).name}.")
                return redirect(f"{request.path}?at={home_key(home)}")
            return redirect(row if "picture" in request.POST else home)
    return _form_page(request, seat, form, blank)


@seated(GM)
def edit_loot(request: HttpRequest, seat: Seat, loot_id: int) -> HttpResponse:
    row = get(seat, Loot, loot_id, deleted_too=request.method == "POST")
    form = LootForm(LinkIndex(seat), row, posted(request))
    if form.is_valid():
        with form.refusals():
            seen = form.cleaned_data["stamp"]
            try:
                preparing.change(seat, row, form.chosen_home(), form.details(), seen)
            except preparing.Overtaken as overtaken:
                row.refresh_from_db()
                form.restamp(row)
                now = display.of_loot(seat.campaign, row).name
                raise RuleError(f"{overtaken} It is now “{now}”. Save again for yours.") from None
            return redirect(row)
    return _form_page(request, seat, form, row)


@action(GM)
def reveal(request: HttpRequest, seat: Seat, loot_id: int) -> str:
    row = get(seat, Loot, loot_id)
    preparing.reveal(seat, row, **cleaned(SeenForm(request.POST)))
    if isinstance(row.goods, Money):
        return "It is no longer marked secret, but players never read the text of money."
    if held := lots.holders(seat.campaign, [row]):
        return f"Revealed. It is held by {listed(held)}."
    return "Revealed. Players can read it once they hold this."


@action(GM)
def set_picture(request: HttpRequest, seat: Seat, loot_id: int) -> None:
    row = get(seat, Loot, loot_id)
    preparing.set_picture(seat, row, pictures.chosen(request, seat))


@action(GM)
def remove_loot(request: HttpRequest, seat: Seat, loot_id: int) -> HttpResponse:
    row = get(seat, Loot, loot_id, deleted_too=True)
    preparing.remove(seat, row)
    messages.success(request, "The loot is removed. Undo brings it back.")
    return HttpResponse(headers={"HX-Redirect": _way_back(row)})
