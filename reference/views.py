from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from campaigns import door
from campaigns.access import PEOPLE, seat_of
from campaigns.folding import Query
from campaigns.forms import Form, NumberField
from campaigns.models import Seat
from characters.sixten import rolling
from notes.search import Hit, excerpt
from rules.errors import RuleError
from rules.sixten import assembly, odds, reference
from rules.sixten.dice import MAX_D6, MAX_D10, Pool, Roll

HITS = 5


class PoolForm(Form):
    d6 = NumberField(1, MAX_D6, label="d6s (Skill)")
    d10 = NumberField(1, MAX_D10, label="d10s (Stat)")


def _page(
    request: HttpRequest, campaign_id: int | None, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Inside a campaign the same page keeps that campaign's navigation."""
    seat = seat_of(request, campaign_id, PEOPLE) if campaign_id is not None else None
    frame = {
        "seat": seat,
        "c": campaign_id,
        "section": "rules",
        "parent": "campaigns/seated.html" if seat else "base.html",
    }
    return render(request, f"reference/{template}.html", context | frame)


def rules(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    context = {"query": query, "articles": reference.search(query), "sections": reference.SECTIONS}
    return _page(request, campaign_id, "rules", context)


def found_rules(seat: Seat, query: Query) -> Iterator[Hit]:
    page = reverse("rules", args=[seat.campaign_id])
    for article in reference.search(query.text)[:HITS]:
        said = "\n".join(paragraph.text for paragraph in article.paragraphs)
        yield Hit(article.title, "Rules", f"{page}#{article.slug}", excerpt(said, query))


def roller(request: HttpRequest, campaign_id: int | None = None) -> HttpResponse:
    """A roll goes into the address, so that a reload shows it and does not roll again."""
    form = PoolForm(request.POST or request.GET or {"d6": 3, "d10": 2})
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        pool = Pool(**form.cleaned_data)
        if request.method == "POST":
            faces = Roll().extended(pool, door.dice).first(pool)
            return redirect(f"{request.path}?{urlencode(form.cleaned_data | {'faces': faces})}")
        context |= {"pool": pool, "limit": odds.FORCED_LIMIT} | rolling.chances(pool)
        context |= _rolled(request.GET.get("faces", ""), pool)
    return _page(request, campaign_id, "roller", context)


def _rolled(faces: str, pool: Pool) -> dict[str, Any]:
    try:
        roll = Roll.parse(faces, pool)
    except RuleError:
        return {}
    ways = {assembly.fastest(roll): "Fastest", assembly.hardest(roll): "Hardest"}
    return {"roll": roll, "ways": [(name, built) for built, name in reversed(ways.items())]}
