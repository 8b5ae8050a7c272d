"""When an action leaves no deal, offer the ways out, each of which sends the action again."""

import re
from collections.abc import Callable

from django.http import HttpRequest

from campaigns.history.events import event_of
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.responses import dialog
from rules.errors import RuleError
from rules.sixten.dealing import NoRepeatRule
from scenes.game import Answer
from scenes.sixten.dealer import Deadlock, Remedy, trying
from scenes.sixten.events import ProfilesDealt

TOLD = 3  # how many changed profiles a message lists


def remedies_in(request: HttpRequest) -> list[Remedy]:
    return [_remedy(text) for text in request.POST.getlist("remedy")]


def run_plan_view(request: HttpRequest, seat: Seat, view: Callable[[], Answer]) -> Answer:
    try:
        with trying(remedies_in(request)):
            return view() or _reassignment_message(seat)
    except Deadlock as deadlock:
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        context = {"faults": deadlock.faults, "sent": sent}
        return dialog(request, "scenes/sixten/deadlock.html", context)


def _reassignment_message(seat: Seat) -> str | None:
    """Tell the GM which dealt profiles this action has replaced."""
    campaign = seat.campaign
    since = campaign.entries.filter(
        revision__gt=campaign.revision, seat=seat, kind=ProfilesDealt.kind
    )
    replaced = [
        (scene, character, before, after)
        for event in map(event_of, since)
        if isinstance(event, ProfilesDealt)
        for scene, character, before, after in event.moves
        if before
    ]
    if not replaced:
        return None
    words = ProfilesDealt(tuple(replaced[:TOLD])).words(Viewpoint(campaign, is_gm=True))
    more = f" And {len(replaced) - TOLD} more, in the log." if len(replaced) > TOLD else ""
    return f"Dealt again. {'. '.join(words.details)}.{more}"


def _remedy(text: str) -> Remedy:
    match = re.fullmatch(rf"([0-9]{{1,18}}):([0-9]{{1,18}}):({'|'.join(NoRepeatRule)})?", text)
    if not match:
        raise RuleError("That is no way out that was offered.")
    scene, character, rule = match.groups()
    return Remedy(int(scene), int(character), NoRepeatRule(rule) if rule else None)
