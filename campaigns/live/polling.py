"""For a page with no stream, which asks every second whether its region has changed.

It sends back the stamp of its last answer. While that holds, the view is not run at all.
"""

import time
from collections.abc import Callable

from django.http import HttpResponse

from campaigns.live.fragments import Fragment
from campaigns.live.stream import PING_SECONDS
from campaigns.models import Seat

HEADER = "Live-Stamp"
STAMP_SECONDS = 60  # a restored backup can bring other play under the same revision


def answer(stamp: str, seat: Seat, render: Callable[[], tuple[Fragment, bool]]) -> HttpResponse:
    """The region, or 204 if the page has it. `render` also says whether it is volatile."""
    version = f"{seat.pk}.{seat.campaign.revision}"
    had_version, good_until, had_digest = _read(stamp)
    if had_version == version and time.time() < good_until:
        return HttpResponse(status=204, headers={HEADER: stamp})
    frame, volatile = render()
    digest = frame.digest
    good_until = int(time.time()) + (PING_SECONDS if volatile else STAMP_SECONDS)
    response = HttpResponse(status=204) if digest == had_digest else HttpResponse(frame.encoded())
    response[HEADER] = f"{version} {good_until} {digest}"
    return response


def _read(stamp: str) -> tuple[str, int, str]:
    """A page that has none yet sends any word."""
    try:
        version, good_until, digest = stamp.split(" ")
        return version, int(good_until), digest
    except ValueError:
        return "", 0, ""
