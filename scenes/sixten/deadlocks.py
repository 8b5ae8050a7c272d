"""When an action leaves no deal, offer the ways out, each of which sends the action again."""

import re
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from campaigns.access import GM, View
from campaigns.http import ActionView, action, dialog
from campaigns.models import Seat
from rules.errors import RuleError
from rules.sixten.dealing import Rule
from scenes.sixten.dealer import Deadlock, Remedy


def dealing_action(view: ActionView) -> View:
    """A GM's action, called as `view(request, seat, remedies, …)`."""

    @wraps(view)
    def offered(
        request: HttpRequest, seat: Seat, **arguments: Any
    ) -> HttpResponseBase | str | None:
        try:
            return view(request, seat, [*map(_remedy, request.POST.getlist("remedy"))], **arguments)
        except Deadlock as deadlock:
            sent = [(name, value) for name, values in request.POST.lists() for value in values]
            return dialog(
                request, "scenes/deadlock.html", {"faults": deadlock.faults, "sent": sent}
            )

    return action(GM)(offered)


def _remedy(text: str) -> Remedy:
    match = re.fullmatch(rf"([0-9]{{1,18}}):([0-9]{{1,18}}):({'|'.join(Rule)})?", text)
    if not match:
        raise RuleError("That is no way out that was offered.")
    return Remedy(int(match[1]), int(match[2]), Rule(match[3]) if match[3] else None)
