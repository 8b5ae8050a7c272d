"""The Journal, with undo and redo."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import extensions
from campaigns.access import GM, PEOPLE
from campaigns.history import log, undo
from campaigns.history.events import Topic, worded
from campaigns.history.viewpoint import Viewpoint
from campaigns.large_work import large_work
from campaigns.live.pages import Page, live
from campaigns.models import LogEntry, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import action, dialog, number_in

PAGE_LENGTH = 60
TOPICS = {
    Topic.ENCOUNTERS: "Fights and other encounters",
    Topic.ROLLS: "Other rolls",
    Topic.SCENES: "Scenes",
    Topic.SHEETS: "Sheets and XP",
    Topic.SEATS: "Seats",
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
    log_filter = log.LogFilter(
        SearchQuery(request.GET.get("q", "")), topic if topic in TOPICS else "", period
    )
    lines, older = log.filtered_lines(
        Viewpoint(seat.campaign, seat.is_gm), log_filter, PAGE_LENGTH, before
    )
    context = {
        "lines": lines,
        "older": older,
        "is_latest": before is None,
        "log_filter": log_filter,
        "is_filtered": log_filter != log.LogFilter(),
        "topics": TOPICS.items(),
        "periods": periods,
        "query": request.GET,
    }
    return Page("Journal", "log", "campaigns/log.html", context)


@action(GM)
@large_work()
def take_step(request: HttpRequest, seat: Seat, entry_id: int, step: str) -> HttpResponse | str:
    entry = get_object_or_404(seat.campaign.entries, pk=entry_id)
    reader = Viewpoint(seat.campaign, is_gm=True)
    take, done = STEPS[step]
    try:
        take(seat, entry)
    except undo.Blocked as blocked:
        context = {
            "campaign_id": seat.campaign_id,
            "blocked": blocked,
            "step": step,
            "text": worded(entry, reader).text,
            "blocker": blocked.blocker and worded(blocked.blocker, reader).text,
        }
        return dialog(request, "campaigns/blocked.html", context)
    return f"{done}: {worded(entry, reader).text}"
