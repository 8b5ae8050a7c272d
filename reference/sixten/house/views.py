"""The page of house rules, and the editor of an entry."""

import json
from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.access import GM, seated
from campaigns.errors import Stale
from campaigns.large_work import large_work
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, posted, seated_page
from characters.sixten.rulebook import rulebook_of, stored_rulebook
from reference.house_sharing import HouseSharing
from reference.sixten import actions, usage
from reference.sixten.house.forms import FORMS, EntryForm, OptionForm
from reference.sixten.house.page import Comparison, differences, house_page
from reference.views import download_view, take_view
from rules.errors import RuleError
from rules.sixten.herbs import HouseHerb, Terrain
from rules.sixten.house import checking, file, notation
from rules.sixten.house.articles import FACES, herb_chart
from rules.sixten.house.editing import without
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.starting_points import starting_points
from rules.sixten.profiles import HouseProfile

STYLES = ["css/sixten/house.css"]


def _address(seat: Seat) -> str:
    return reverse("house_rules", args=[seat.campaign_id])


SHARING = HouseSharing(
    page=_address,
    written=lambda campaign: file.written(stored_rulebook(campaign.pk)),
    preview=lambda campaign, rules: differences(*actions.previewed(campaign.pk, rules)),
    take=actions.take_rules,
)
download = download_view(SHARING)
take = take_view(SHARING)


@live(GM)
def house_rules(request: HttpRequest, seat: Seat) -> Page:
    context = house_page(seat)
    return Page("House rules", "rules", "reference/sixten/house.html", context, styles=STYLES)


@action(GM)
def set_option(request: HttpRequest, seat: Seat) -> None:
    values = cleaned(OptionForm(request.POST))
    actions.set_option(seat, values["option"], values["choice"])


def _kind(name: str) -> EntryKind:
    try:
        return EntryKind(name)
    except ValueError:
        raise Http404 from None


@action(GM)
def remove_entry(request: HttpRequest, seat: Seat, house_list: str, house_entry_id: str) -> str:
    kind = _kind(house_list)
    if kind.with_id(rulebook_of(seat.campaign).house, house_entry_id) is None:
        raise Http404
    actions.remove_entry(seat, kind, house_entry_id)
    if kind is EntryKind.PROFILES:
        return "Removed. A scene that has started keeps it, and coming ones get another."
    return "Removed. Whoever has it keeps it."


@dataclass(frozen=True)
class Face:
    """Of the herb charts' d6."""

    number: int
    is_ticked: bool
    herbs: list[tuple[Terrain, str, bool]]  # what is there now, and whether it is the campaign's


@dataclass(frozen=True)
class EditorPage(Context):
    kind: EntryKind
    form: EntryForm
    entry: AnyEntry | None  # as it is stored
    stamp: str  # of the entry that the editor started from
    began: str  # for a draft: that stamp as it was sent, or leaving a conflict would settle it
    users: str
    starting_points: list[AnyEntry]
    faces: list[Face]
    comparison: Comparison | None
    profile_fault: str


@seated(GM)
@large_work()
def edit_entry(
    request: HttpRequest, seat: Seat, house_list: str, house_entry_id: str = ""
) -> HttpResponse:
    """What is posted for an entry that has been removed meanwhile is kept, and can put it back."""
    kind = _kind(house_list)
    house = rulebook_of(seat.campaign).house
    entry = kind.with_id(house, house_entry_id)
    if house_entry_id and entry is None and request.method != "POST":
        raise Http404
    copyable = [] if house_entry_id else [*starting_points(kind), *kind.among(house)]
    like = next((_copy(each) for each in copyable if each.id == request.GET.get("like")), None)
    form = FORMS[kind](posted(request), house, entry or like)
    stamp = request.POST.get("stamp", actions.stamp(entry))
    began = json.dumps({"stamp": stamp}) if request.method == "POST" else ""
    if form.is_valid():
        with form.refusals():
            saved = form.entry(house_entry_id or actions.new_id())
            try:
                actions.save_entry(seat, saved, stamp)
            except Stale:  # the GM has been warned, so saving again goes through
                stamp = actions.stamp(entry)
                raise
            messages.success(request, f"Saved: {saved.name}.")
            return redirect(f"{_address(seat)}#entry-{saved.id}")
    comparison, profile_fault = _profile_preview(request, form)
    context = EditorPage(
        kind=kind,
        form=form,
        entry=entry,
        stamp=stamp,
        began=began,
        users=usage.in_short(usage.users(seat.campaign_id, house)[entry.id]) if entry else "",
        starting_points=copyable,
        faces=_faces(form, without(house, EntryKind.HERBS, house_entry_id)),
        comparison=comparison,
        profile_fault=profile_fault,
    )
    return seated_page(request, seat, f"reference/sixten/editors/{kind}.html", "rules", context)


def _copy(entry: AnyEntry) -> AnyEntry:
    """Less what no two entries can share."""
    return entry.but(name="", faces=()) if isinstance(entry, HouseHerb) else entry.but(name="")


def _faces(form: EntryForm, others: HouseEntries) -> list[Face]:
    if "faces" not in form.fields:
        return []
    chart = herb_chart(others)
    ticked = [str(each) for each in form["faces"].value() or ()]
    faces = []
    for face in FACES:
        herbs = [(terrain, chart[terrain, face]) for terrain in Terrain]
        shown = [(terrain, herb.label, isinstance(herb, HouseHerb)) for terrain, herb in herbs]
        faces.append(Face(face, str(face) in ticked, shown))
    return faces


def _profile_preview(request: HttpRequest, form: EntryForm) -> tuple[Comparison | None, str]:
    """The editor asks for it again, with `entries` in the query, as they are typed."""
    if "entries" not in form.fields:
        return None, ""
    text = request.GET.get("entries", form["entries"].value() or "")[: checking.MAX_TEXT]
    try:
        entries = notation.profile_entries(text)
        checking.check_entry(HouseProfile(id="typed", name="Typed", entries=entries))
    except RuleError as error:
        return None, str(error) if text.strip() else ""
    return Comparison.of(entries), ""
