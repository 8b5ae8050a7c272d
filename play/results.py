"""An answer that says what came of a tap, which the page shows beside the button."""

from django.contrib import messages
from django.http import HttpRequest, JsonResponse

from campaigns.history.events import Words, worded
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import LogEntry, Seat


def what_was_done(seat: Seat) -> Words | None:
    """The log's lines for the seat's last action, if the seat may read any."""
    own = LogEntry.objects.filter(campaign=seat.campaign_id, seat=seat)
    last = own.filter(revision=own.order_by("-pk").values("revision")[:1])
    readable = last if seat.is_gm else last.filter(secret=False)
    reader = Viewpoint(seat.campaign, seat.is_gm)
    told = [worded(entry, reader) for entry in readable.defer("changes").order_by("pk")]
    lines = [line for words in told for line in (words.text, *words.details)]
    return Words(lines[0], tuple(lines[1:])) if lines else None


def answer_with(result: Words) -> JsonResponse:
    """`details` is what tells the page that this is no ordinary toast."""
    return JsonResponse({"message": result.text, "details": list(result.details)})


def show_on_next_page(request: HttpRequest, result: Words) -> None:
    messages.info(request, "\n".join((result.text, *result.details)), extra_tags="result")
