"""The taps that move things."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.access import GM, PEOPLE, get
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import living_pcs, played_by
from characters.models import Character
from loot import forms, lots
from loot.actions import giving, passing
from loot.game import has_loot
from loot.models import Arrival, Loot
from rules.errors import RuleError


def _pc(seat: Seat, pk: int | None) -> Character | None:
    pcs = Character.everything.filter(campaign=seat.campaign_id, is_gmc=False)
    return None if pk is None else get_object_or_404(pcs, pk=pk)


def _own_pc(seat: Seat, pk: int) -> Character:
    character = played_by(seat, pk)
    if not has_loot(seat.campaign):
        raise Http404
    if character.is_gmc:
        raise RuleError("A GMC’s things are not counted. Prepare them as loot, and give that.")
    return character


@action(GM)
def give(request: HttpRequest, seat: Seat, loot_id: int) -> str:
    loot = get(seat, Loot, loot_id, deleted_too=True)
    values = cleaned(forms.GiveForm(request.POST))
    return giving.give(seat, loot, _pc(seat, values["to"]), values["number"], values["seen"])


@action(GM)
def split(request: HttpRequest, seat: Seat, loot_id: int) -> str:
    loot = get(seat, Loot, loot_id, deleted_too=True)
    values = cleaned(forms.SplitForm(request.POST))
    among = living_pcs(seat, values["among"])
    return giving.split(seat, loot, among, values["number"], values["seen"])


@action(PEOPLE)
def pass_thing(request: HttpRequest, seat: Seat, character_id: int) -> str:
    giver = _own_pc(seat, character_id)
    values = cleaned(forms.MoveForm(request.POST))
    return passing.move(seat, giver, _pc(seat, values["to"]), values["lot"], values["number"])


@action(PEOPLE)
def take_from_stash(request: HttpRequest, seat: Seat, character_id: int) -> str:
    taker = _own_pc(seat, character_id)
    values = cleaned(forms.LotForm(request.POST))
    return passing.move(seat, None, taker, values["lot"], values["number"])


@action(PEOPLE)
def spend_from_stash(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.LotForm(request.POST))
    return passing.spend_from_stash(seat, values["lot"], values["number"])


@action(GM)
def split_stash(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.StashSplitForm(request.POST))
    among = living_pcs(seat, values["among"])
    return passing.split_stash(seat, values["lot"], among, values["number"])


@action(PEOPLE)
def change_purse(request: HttpRequest, seat: Seat, character_id: int) -> None:
    pc = _own_pc(seat, character_id)
    values = cleaned(forms.PurseForm(request.POST))
    passing.change_purse(seat, pc, -values["number"] if values["spend"] else values["number"])


@action(PEOPLE)
def see_arrivals(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse | None:
    """“Look” opens the one thing that has a text or a picture, or else where the things went."""
    pc = _own_pc(seat, character_id)
    values = cleaned(forms.ArrivalForm(request.POST))
    arrivals = Arrival.objects.filter(character=pc, seen=False, pk__lte=values["newest"])
    unseen = list(arrivals.select_related("holding"))
    passing.mark_seen(seat, pc, values["newest"])
    if not values["look"]:
        return None
    held = [*lots.on_sheet(seat.campaign, pc), *lots.in_stash(seat.campaign)]
    arrived = {each.holding for each in unseen}
    described = [
        lot for lot in held if lot.loot and lot.loot.is_described and arrived & set(lot.rows)
    ]
    if len(described) == 1:
        url = reverse("held_thing", args=[seat.campaign_id, described[0].holding_id])
    elif unseen and all(each.is_for_stash for each in unseen):
        url = reverse("stash", args=[seat.campaign_id])
    else:
        url = f"{pc.get_absolute_url()}#{'finds' if described else 'gear'}"
    return HttpResponse(headers={"HX-Redirect": url})
