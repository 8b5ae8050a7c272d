"""The sheet, and what can be done on it."""

from dataclasses import dataclass
from types import ModuleType

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import GM, PEOPLE, seated
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import action, cleaned, valid
from characters import access, pages
from characters.access import known_names, played_by
from characters.models import SheetNote
from characters.public_ids import in_public_order, public_id
from characters.sixten import actions, sheets
from characters.sixten import sheet_forms as forms
from characters.sixten.cards import Card
from characters.sixten.form_parts import slot_for
from characters.sixten.rulebook import rulebook_of
from rules.errors import RuleError
from rules.sixten import pouch
from rules.sixten.conditions import HouseCondition
from rules.sixten.effects import Effect, GainCondition, GainItem, Shells
from rules.sixten.herbs import AnyHerb
from rules.sixten.moods import Mood
from rules.sixten.skills import SKILLS, HouseCategory, Skill
from rules.sixten.thresholds import Threshold


@dataclass(frozen=True)
class HerbTaker:
    id: int
    name: str


@dataclass(frozen=True)
class SheetPage(Context):
    layout: sheets.SheetLayout
    around: pages.AroundSheet
    card: Card
    known: list[str]  # names to suggest for a slot
    others: list[HerbTaker]  # who is near enough to be given a dose
    all_herbs: list[AnyHerb]
    options: ModuleType  # `sheet_forms`, for the choices in its menus
    moods: list[Mood]
    house_scopes: tuple[HouseCategory, ...]  # what else an item or a condition can touch
    house_conditions: tuple[HouseCondition, ...]


@dataclass(frozen=True)
class PrintedSheet(Context):
    layout: sheets.SheetLayout
    card: Card
    back: str  # the address of the sheet's own page
    notes: str


@live(PEOPLE)
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    viewpoint = Viewpoint(seat.campaign, seat.is_gm)
    context = SheetPage(
        layout=sheets.layout(character.sixten, viewpoint, seat),
        around=pages.around_sheet(seat, character),
        card=Card.of(character, viewpoint),
        known=known_names(seat, character),
        others=[
            HerbTaker(public_id(viewpoint, each.pk), viewpoint.character(each.pk))
            for each in in_public_order(viewpoint, access.within_reach(character).values())
            if each != character
        ],
        all_herbs=list(rulebook_of(seat.campaign).herbs),
        options=forms,
        moods=list(Mood),
        house_scopes=rulebook_of(seat.campaign).house.categories,
        house_conditions=rulebook_of(seat.campaign).house.conditions,
    )
    return Page(
        character.name,
        "characters",
        "characters/sixten/sheet.html",
        context,
        scripts=pages.SHEET_SCRIPTS,
        styles=pages.SHEET_STYLES,
    )


@seated(PEOPLE)
def printed(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    if character.is_gmc:
        raise Http404
    viewpoint = Viewpoint(seat.campaign, seat.is_gm)
    context = PrintedSheet(
        layout=sheets.layout(character.sixten, viewpoint, seat),
        card=Card.of(character, viewpoint),
        back=character.get_absolute_url(),
        notes=SheetNote.text_of(character, seat),
    )
    return render(request, "characters/sixten/printed.html", variables(context))


def blank_sheet(request: HttpRequest) -> HttpResponse:
    context = {
        "card": {"tracks": [(threshold, None) for threshold in Threshold]},
        "stats": [
            (stat, "", [{"skill": skill} for skill in skills]) for stat, skills in SKILLS.items()
        ],
        "slots": [{"title": title} for title in sheets.SLOT_TITLES.values()],
        "blank": True,
    }
    return render(request, "characters/sixten/printed.html", context)


@action(PEOPLE)
def adjust(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.adjust(seat, played_by(seat, character_id), **cleaned(forms.AdjustForm(request.POST)))


@action(GM)
def set_points(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.set_points(seat, character, **cleaned(forms.PointsForm(request.POST)))


@action(PEOPLE)
def place_rest(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.place_rest(seat, character, **cleaned(forms.ThresholdForm(request.POST)))


@action(PEOPLE)
def fill_slot(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    values = cleaned(forms.SlotForm(request.POST))
    entry = slot_for(values["text"], seat).but(reason=values["reason"])
    use = values["use"] if values["skill"] is Skill.OBSERVATION else ""
    actions.fill_slot(seat, character, values["skill"], entry, use)


@action(PEOPLE)
def reveal_hate(request: HttpRequest, seat: Seat, character_id: int) -> None:
    """Or a love, with `?skill=love`."""
    character = played_by(seat, character_id)
    skill = Skill.LOVE if request.GET.get("skill") == Skill.LOVE else Skill.HATE
    actions.reveal_hate(seat, character, **cleaned(forms.KnownForm(request.POST)), skill=skill)


@action(PEOPLE)
def shells(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    values = cleaned(forms.ShellsForm(request.POST))
    gained = -values["number"] if values["spend"] else values["number"]
    actions.change(seat, character, Shells(gained))


@action(PEOPLE)
def doses(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    herbs = (*rulebook_of(seat.campaign).herbs, *pouch.house_herbs(character.sixten))
    form = valid(forms.DosesForm(request.POST).among(herbs))
    values = form.cleaned_data
    herb = values["herb"]
    number = values["number"]
    price = values["price"]
    if price and price not in herb.lore.prices:
        raise RuleError(f"That is not what {herb.label} fetches.")
    effects: list[Effect] = [form.doses(seat.is_gm)]
    if price:
        effects.append(Shells(-number * price))
    actions.change(seat, character, *effects)


def _modifier_form(request: HttpRequest, seat: Seat) -> forms.ModifierForm:
    categories = rulebook_of(seat.campaign).house.categories
    return valid(forms.ModifierForm(request.POST).with_categories(categories))


@action(PEOPLE)
def add_item(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.change(seat, character, GainItem(_modifier_form(request, seat).item()))


@action(PEOPLE)
def drop_item(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.drop(seat, played_by(seat, character_id), **cleaned(forms.DropForm(request.POST)))


@action(PEOPLE)
def add_condition(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.change(seat, character, GainCondition(_modifier_form(request, seat).condition()))


@action(PEOPLE)
def clear_condition(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.clear(seat, played_by(seat, character_id), **cleaned(forms.ClearForm(request.POST)))
