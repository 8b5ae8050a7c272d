"""The Log page, with undo and redo."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import extensions
from campaigns.access import GM, PEOPLE
from campaigns.history import events, log, undo, viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import LogEntry, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import action, dialog, number_in

PAGE_LENGTH = 60
TOPICS = {
    events.Topic.ENCOUNTERS: "Encounters",
    events.Topic.ROLLS: "Other rolls",
    events.Topic.SCENES: "Scenes",
    events.Topic.SHEETS: "Sheets and XP",
    events.Topic.SEATS: "Seats",
}

STEPS: dict[str, tuple[Callable[[Seat, LogEntry], None], str]] = {
    "undo": (undo.undo, "Undone"),
    "redo": (undo.redo, "Redone"),
    "correct": (undo.correct, "Corrected"),
}


@live(PEOPLE)
def history(request: HttpRequest, seat: Seat) -> Page:
    before = number_in(request, "before")
    periods = [period for find in extensions.periods for period in find(seat.campaign)]
    period = next((each for each in periods if each.start == number_in(request, "since")), None)
    topic = request.GET.get("topic", "")
    sieve = log.LogFilter(
        SearchQuery(request.GET.get("q", "")), topic if topic in TOPICS else "", period
    )
    lines, older = log.filtered_lines(
        viewpoint.Viewpoint(seat.campaign, seat.is_gm), sieve, PAGE_LENGTH, before
    )
    context = {
        "lines": lines,
        "older": older,
        "is_latest": before is None,
        "sieve": sieve,
        "is_sifted": sieve != log.LogFilter(),
        "topics": TOPICS.items(),
        "periods": periods,
        "query": request.GET,
    }
    return Page("Log", "log", "campaigns/log.html", context)


@action(GM)
def take_step(request: HttpRequest, seat: Seat, entry_id: int, step: str) -> HttpResponse | str:
    entry = get_object_or_404(seat.campaign.entries, pk=entry_id)
    reader = viewpoint.Viewpoint(seat.campaign, is_gm=True)
    take, done = STEPS[step]
    try:
        take(seat, entry)
    except undo.Blocked as blocked:
        context = {
            "campaign_id": seat.campaign_id,
            "blocked": blocked,
            "step": step,
            "text": events.worded(entry, reader).text,
            "blocker": blocked.blocker and events.worded(blocked.blocker, reader).text,
        }
        return dialog(request, "campaigns/blocked.html", context)
    return f"{done}: {events.worded(entry, reader).text}"
