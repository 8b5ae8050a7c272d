"""When an action leaves no deal, offer the ways out, each of which sends the action again."""

import re
from collections.abc import Callable

from django.http import HttpRequest

from campaigns.history import events, viewpoint
from campaigns.models import Seat
from campaigns.web.responses import dialog
from rules.errors import RuleError
from rules.sixten.dealing import NoRepeatRule
from scenes.game import Answer
from scenes.sixten.dealer import Deadlock, Remedy, trying
from scenes.sixten.events import ProfilesDealt

TOLD = 3


def remedies_in(request: HttpRequest) -> list[Remedy]:
    return [_remedy(text) for text in request.POST.getlist("remedy")]


def run_plan_view(request: HttpRequest, seat: Seat, view: Callable[[], Answer]) -> Answer:
    try:
        with trying(remedies_in(request)):
            return view() or _moved(seat)
    except Deadlock as deadlock:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        context = {"faults": deadlock.faults, "sent": sent}
        return dialog(request, "scenes/sixten/deadlock.html", context)


def _moved(seat: Seat) -> str | None:
    """Tell the GM of the dealt profiles that her action has pushed aside."""
    campaign = seat.campaign
    since = campaign.entries.filter(
        revision__gt=campaign.revision, seat=seat, kind=ProfilesDealt.kind
    )
    dealt = (events.event_of(entry) for entry in since)
    moves = [
        move for each in dealt if isinstance(each, ProfilesDealt) for move in each.moves if move[2]
    ]
    if not moves:
        return None
    told = (
        ProfilesDealt(tuple(moves[:TOLD])).words(viewpoint.Viewpoint(campaign, is_gm=True)).details
    )
    more = f" And {len(moves) - TOLD} more, in the log." if len(moves) > TOLD else ""
    return f"Dealt again. {'. '.join(told)}.{more}"


def _remedy(text: str) -> Remedy:
    match = re.fullmatch(rf"([0-9]{{1,18}}):([0-9]{{1,18}}):({'|'.join(NoRepeatRule)})?", text)
    if not match:
        raise RuleError("That is no way out that was offered.")
    return Remedy(int(match[1]), int(match[2]), NoRepeatRule(match[3]) if match[3] else None)
