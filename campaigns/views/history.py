"""The Log page, with undo and redo."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import log, undo
from campaigns.access import GM, PEOPLE
from campaigns.http import action, dialog, number_in
from campaigns.live.pages import Page, live
from campaigns.models import Entry, Seat

PAGE_LENGTH = 60

STEPS: dict[str, tuple[Callable[[Seat, Entry], None], str]] = {
    "undo": (undo.undo, "Undone"),
    "redo": (undo.redo, "Redone"),
    "correct": (undo.correct, "Corrected"),
}


@live(PEOPLE)
def history(request: HttpRequest, seat: Seat) -> Page:
    before = number_in(request, "before")
    lines = log.lines(log.Reader(seat.campaign, seat.is_gm), PAGE_LENGTH + 1, before)
    context = {
        "lines": lines[:PAGE_LENGTH],
        "older": lines[PAGE_LENGTH - 1].id if len(lines) > PAGE_LENGTH else None,
        "is_latest": before is None,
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
            "c": seat.campaign_id,
            "blocked": blocked,
            "step": step,
            "text": log.worded(entry, reader).text,
            "blocker": blocked.blocker and log.worded(blocked.blocker, reader).text,
        }
        return dialog(request, "campaigns/blocked.html", context)
    return f"{done}: {log.worded(entry, reader).text}"
