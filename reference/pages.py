"""What the reference of either game is shown in."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import PEOPLE, seat_of
from campaigns.models import Seat
from rules.articles import Article


def seat_in(request: HttpRequest, campaign_id: int | None) -> Seat | None:
    return None if campaign_id is None else seat_of(request, campaign_id, PEOPLE)


def page(
    request: HttpRequest, seat: Seat | None, game: str, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Inside a campaign the same page keeps that campaign's navigation."""
    frame = {
        "seat": seat,
        "campaign_id": seat and seat.campaign_id,
        "game": game,
        "section": "rules",
        "parent": "campaigns/seated.html" if seat else "base.html",
    }
    return render(request, f"reference/{template}.html", context | frame)


def searched(
    request: HttpRequest, search: Callable[[str], list[Article]], sections: Sequence[str]
) -> dict[str, Any]:
    query = request.GET.get("q", "").strip()
    return {"query": query, "articles": search(query), "sections": sections}
