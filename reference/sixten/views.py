from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from campaigns import randomness
from campaigns.forms import Form, NumberField
from campaigns.models import Campaign, Game
from campaigns.web.context import Context, variables
from characters.sixten import dice_display
from characters.sixten.dice_display import Chances
from characters.sixten.rulebook import rulebook_of
from reference import pages, plain_roller
from rules.articles import Article
from rules.errors import RuleError
from rules.sixten import assembly, odds, reference
from rules.sixten.assembly import Assembly
from rules.sixten.dice import MAX_D6, MAX_D10, Pool, Roll


class PoolForm(Form):
    d6 = NumberField(1, MAX_D6, label="d6s (Skill)")
    d10 = NumberField(1, MAX_D10, label="d10s (Stat)")


@dataclass(frozen=True)
class ShownRoll(Context):
    roll: Roll
    pairings: list[tuple[str, Assembly]]


@dataclass(frozen=True)
class RollerPage(Context):
    """With a form that is not valid, it has nothing else."""

    form: PoolForm
    pool: Pool | None = None
    chances: Chances | None = None
    shown_roll: ShownRoll | None = None
    limit: Pool = odds.FORCED_LIMIT


def search_rules(campaign: Campaign, query: str) -> list[Article]:
    return reference.search(query, rulebook_of(campaign))


def rules(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    seat = pages.seat_in(request, campaign_id)
    search = partial(search_rules, seat.campaign) if seat else reference.search
    context = pages.searched(request, search, reference.SECTIONS)
    return pages.page(request, seat, Game.SIXTEN, "sixten/rules", context)


def roller(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    """A roll goes into the address, so that a reload shows it and does not roll again."""
    seat = pages.seat_in(request, campaign_id)
    if plain_roller.is_asked(request):
        return plain_roller.roll(request)
    form = PoolForm(plain_roller.games_values(request) or {"d6": 3, "d10": 2})
    context = RollerPage(form)
    if form.is_valid():
        pool = Pool(**form.cleaned_data)
        if request.method == "POST":
            faces = Roll().extended(pool, randomness.dice).first(pool)
            return redirect(f"{request.path}?{urlencode(form.cleaned_data | {'faces': faces})}")
        shown_roll = _shown_roll(request.GET.get("faces", ""), pool)
        context = RollerPage(form, pool, dice_display.chances(pool), shown_roll)
    plain = {"plain": plain_roller.shown(request)}
    return pages.page(request, seat, Game.SIXTEN, "sixten/roller", variables(context) | plain)


def _shown_roll(faces: str, pool: Pool) -> ShownRoll | None:
    try:
        roll = Roll.parse(faces, pool)
    except RuleError:
        return None
    hardest = assembly.hardest(roll)
    fastest = assembly.fastest(roll)
    pairings = [("Most damage", hardest)]
    if fastest != hardest:
        pairings.append(("Fastest", fastest))
    return ShownRoll(roll, pairings)
