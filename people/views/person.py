"""A character's page for anyone who knows of them, and what the GM writes on it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from campaigns import access, games
from campaigns.access import GM, PEOPLE, seated
from campaigns.history.transaction import write
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, posted, seated_page
from characters.access import played_by
from characters.models import Character
from notes.actions import texts_about, write_about
from notes.forms import LongTextForm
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


@seated(GM)
@never_cache
def edit_description(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "character", character.pk, [Part.PUBLIC])
    form = LongTextForm(LinkIndex(seat), texts, posted(request))
    if form.is_valid():
        with form.saving():
            with write(seat) as transaction:
                write_about(seat, "character", transaction.fresh(character).pk, form.edits)
            route = "character" if character.is_extra else "person"
            return redirect(route, seat.campaign_id, character.pk)
    context = {"form": form, "subject": character}
    return seated_page(request, seat, "people/description.html", "characters", context)
