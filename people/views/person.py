"""A character's page for anyone who knows of them, and what the GM writes on it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns import games
from campaigns.access import GM, PEOPLE, seated
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.models import Character
from characters.views.emblems import EmblemForm
from characters.views.text_editor import edit_text
from notes.access import titled
from notes.links import LinkIndex
from notes.models import Part
from notes.targets import LinkTarget
from people import actions, profiles
from people.bonds import Bonds, BondsOf, feelings_in
from people.ends import End
from people.faces import cast, faces_at
from people.forms import DescribeForm
from people.game import MemoryOffer
from people.network import Neighbourhood, Network
from people.profiles import Meeting, Profile


@dataclass(frozen=True)
class PersonPage(Context):
    viewer: Seat
    character: Character  # only for the tags of higher apps
    bonds: Bonds
    profile: Profile
    meetings: list[Meeting]
    more_meetings: int
    backlinks: list[LinkTarget]
    offers: list[MemoryOffer]


@live(PEOPLE)
def person(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = get_object_or_404(cast(seat), pk=character_id)
    end = End.of(character)
    index = LinkIndex(seat)
    network = Network(seat)
    bonds = BondsOf(
        network, feelings_in(network), end, character, near=Neighbourhood(seat, character)
    )
    game = games.of(seat.campaign).feelings
    meetings, more_meetings = profiles.meetings(index, character) if character.is_gmc else ([], 0)
    context = PersonPage(
        viewer=seat,
        character=character,
        bonds=bonds.with_faces(faces_at(seat, bonds.ends())),
        profile=profiles.profile(index, character),
        meetings=meetings,
        more_meetings=more_meetings,
        backlinks=index.backlinks("character", character.pk),
        offers=game.memory_offers(seat, end) if game else [],
    )
    return Page(
        character.name,
        "characters",
        "people/person.html",
        context,
        scripts=["js/link_previews.js"],
        styles=["css/people.css"],
    )


@action(PEOPLE)
def describe(request: HttpRequest, seat: Seat, character_id: int) -> str:
    """Each field has a form of its own, so that saving one leaves a second GM's other standing."""
    character = played_by(seat, character_id)
    values = cleaned(DescribeForm(request.POST))
    sent = {name: value for name, value in values.items() if name in request.POST}
    actions.describe(seat, character, **sent)
    return "Saved."


@action(PEOPLE)
def set_page_emblem(request: HttpRequest, seat: Seat, note_id: int) -> None:
    note = get_object_or_404(titled(seat).only("pk"), pk=note_id)
    parts = cleaned(EmblemForm(request.POST))
    if parts.pop("reset"):
        actions.reset_emblem(seat, note)
    else:
        actions.change_emblem(seat, note, **parts)


@seated(GM)
@never_cache
def edit_description(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    return edit_text(request, seat, character_id, Part.PUBLIC, "people/description.html", _page_of)


def _page_of(character: Character) -> str:
    """An extra has only a sheet."""
    route = "character" if character.is_extra else "person"
    return reverse(route, args=[character.campaign_id, character.pk])
