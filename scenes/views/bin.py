"""The bin, from which what was deleted comes back, until someone erases it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.responses import number_in, seated_page
from rules.wording import counted
from scenes import bin
from scenes.actions.bin import erase
from scenes.bin import Seen, Sort

IN_THE_BIN = 200  # of each sort
NAMED = 8  # of each sort, on the page that asks


@dataclass(frozen=True)
class BinRow:
    sort: Sort
    label: str
    route: str  # the name of the URL that restores it
    id: int
    name: str
    at: datetime


@dataclass(frozen=True)
class Heap:
    """Those of one sort that would go."""

    count: str
    names: list[str]
    unnamed: int


def _label(sort: Sort, row: Any) -> str:
    if sort is Sort.NOTE:
        return str(row.get_page_kind_display())
    return "Picture" if sort is Sort.IMAGE else sort.title()


def bin_rows(seat: Seat) -> list[BinRow]:
    """For the bin's page, which stands in the World. The latest first."""
    rows = [
        BinRow(sort, _label(sort, row), f"restore_{sort}", row.pk, str(row), row.deleted_at)
        for sort, found in bin.contents(seat).items()
        for row in found.order_by("-deleted_at")[:IN_THE_BIN]
    ]
    return sorted(rows, key=lambda row: row.at, reverse=True)


@seated(PEOPLE)
@never_cache
def empty(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The whole bin, or the one row that the address names, as in `?scene=7`."""
    if request.method == "POST":
        _erase(request, seat)
        return redirect("bin", seat.campaign_id)
    rows = bin.contents(seat)
    is_one = any(sort in request.GET for sort in Sort)
    if is_one:
        rows = {sort: each.filter(pk=number_in(request, sort) or 0) for sort, each in rows.items()}
    seen = Seen.of(rows)
    context: dict[str, Any] = {"is_one": is_one}
    if seen:
        sizes = bin.picture_sizes(seat, rows) if seat.is_gm else []
        context |= {
            "seen": msgspec.json.encode(seen).decode(),
            "sorts": list(seen.ids),
            "heaps": [_heap(sort, rows[sort], number) for sort, number in seen.counts.items()],
            "pictures": len(sizes),
            "room": sum(sizes),
        }
    return seated_page(request, seat, "scenes/empty_bin.html", "notes", context)


def _heap(sort: Sort, rows: QuerySet[Any], number: int) -> Heap:
    names = [str(row) for row in rows.order_by("-deleted_at")[:NAMED]]
    return Heap(counted(number, sort.value), names, unnamed=max(number - NAMED, 0))


def _erase(request: HttpRequest, seat: Seat) -> None:
    try:
        seen = msgspec.json.decode(request.POST.get("seen", ""), type=Seen)
    except msgspec.DecodeError:
        messages.error(request, "Nothing was erased, as that form did not say what. Try again.")
        return
    counts = erase(seat, seen)
    if not any(counts.values()):
        messages.info(request, "Nothing was erased: it had left the bin since you looked.")
    elif sum(counts.values()) < sum(seen.counts.values()):
        rest = "The rest had left the bin since you looked."
        messages.success(request, f"Erased for good: {bin.in_words(counts)}. {rest}")
    else:
        messages.success(request, f"Erased for good: {bin.in_words(counts)}.")
