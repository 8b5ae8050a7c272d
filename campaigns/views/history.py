"""The Log page, with undo and redo."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import log, undo
from campaigns.access import GM, PEOPLE
from campaigns.folding import Query
from campaigns.http import action, dialog, number_in
from campaigns.live.pages import Page, live
from campaigns.models import Entry, Seat

PAGE_LENGTH = 60
TOPICS = {
    log.Topic.ENCOUNTERS: "Encounters",
    log.Topic.ROLLS: "Other rolls",
    log.Topic.SCENES: "Scenes",
    log.Topic.SHEETS: "Sheets and XP",
    log.Topic.SEATS: "Seats",
}

STEPS: dict[str, tuple[Callable[[Seat, Entry], None], str]] = {
    "undo": (undo.undo, "Undone"),
    "redo": (undo.redo, "Redone"),
    "correct": (undo.correct, "Corrected"),
}


@live(PEOPLE)
def history(request: HttpRequest, seat: Seat) -> Page:
    before = number_in(request, "before")
    periods = [period for find in log.periods for period in find(seat.campaign)]
    period = next((each for each in periods if each.start == number_in(request, "since")), None)
    topic = request.GET.get("topic", "")
    sieve = log.Sieve(Query(request.GET.get("q", "")), topic if topic in TOPICS else "", period)
    lines, older = log.sift(log.Reader(seat.campaign, seat.is_gm), sieve, PAGE_LENGTH, before)
    context = {
        "lines": lines,
        "older": older,
        "is_latest": before is None,
        "sieve": sieve,
        "is_sifted": sieve != log.Sieve(),
        "topics": TOPICS.items(),
        "periods": periods,
        "query": request.GET,
    }
    return Page("Log", "log", "campaigns/log.html", context)


@action(GM)
def take_step(request: HttpRequest, seat: Seat, entry_id: int, step: str) -> HttpResponse | str:
    entry = get_object_or_404(seat.campaign.entries, pk=entry_id)
    reader = log.Reader(seat.campaign, is_gm=True)
    take, done = STEPS[step]
    try:
        take(seat, entry)
    except undo.Blocked as blocked:
        context = {
            "campaign_id": seat.campaign_id,
            "blocked": blocked,
            "step": step,
            "text": log.worded(entry, reader).text,
            "blocker": blocked.blocker and log.worded(blocked.blocker, reader).text,
        }
        return dialog(request, "campaigns/blocked.html", context)
    return f"{done}: {log.worded(entry, reader).text}"
