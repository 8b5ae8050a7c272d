from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from campaigns import randomness
from campaigns.forms import Form, NumberField
from campaigns.models import Game
from characters.sixten import dice_display
from reference import pages
from rules.errors import RuleError
from rules.sixten import assembly, odds, reference
from rules.sixten.dice import MAX_D6, MAX_D10, Pool, Roll


class PoolForm(Form):
    d6 = NumberField(1, MAX_D6, label="d6s (Skill)")
    d10 = NumberField(1, MAX_D10, label="d10s (Stat)")


def rules(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    context = pages.searched(request, reference.search, reference.SECTIONS)
    return pages.page(
        request, pages.seat_in(request, campaign_id), Game.SIXTEN, "sixten/rules", context
    )


def roller(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    """A roll goes into the address, so that a reload shows it and does not roll again."""
    seat = pages.seat_in(request, campaign_id)
    form = PoolForm(request.POST or request.GET or {"d6": 3, "d10": 2})
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        pool = Pool(**form.cleaned_data)
        if request.method == "POST":
            faces = Roll().extended(pool, randomness.dice).first(pool)
            return redirect(f"{request.path}?{urlencode(form.cleaned_data | {'faces': faces})}")
        context |= {"pool": pool, "limit": odds.FORCED_LIMIT} | dice_display.chances(pool)
        context |= _rolled(request.GET.get("faces", ""), pool)
    return pages.page(request, seat, Game.SIXTEN, "sixten/roller", context)


def _rolled(faces: str, pool: Pool) -> dict[str, Any]:
    try:
        roll = Roll.parse(faces, pool)
    except RuleError:
        return {}
    ways = {assembly.fastest(roll): "Fastest", assembly.hardest(roll): "Hardest"}
    return {"roll": roll, "ways": [(name, built) for built, name in reversed(ways.items())]}
