"""“View as”: under /as/<seat>/ a GM gets the very pages that one player does, and can only look.

It is a prefix of the address, not a setting of the session, so other tabs stay as they are.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import get_script_prefix, set_script_prefix
from django.utils.encoding import escape_uri_path

Handler = Callable[[HttpRequest], HttpResponseBase]

PREFIXED = re.compile(r"/as/([0-9]{1,17})(/(?!/).*)")
SEAT = "countup.previewed"


def seat_in(request: HttpRequest) -> int | None:
    seat: int | None = request.META.get(SEAT)
    return seat


def address(url: str, seat: int | None) -> str:
    """The same page as that seat has it or, with none, as the viewer's own."""
    match = PREFIXED.fullmatch(url)
    return (f"/as/{seat}" if seat else "") + (match[2] if match else url)


@contextmanager
def links_for(request: HttpRequest) -> Iterator[None]:
    """Every address that is made meanwhile stays within the preview, if this is one."""
    usual = get_script_prefix()
    prefix = address("/", seat_in(request))
    if prefix == usual:  # setting it is slow, and each frame comes this way
        yield
        return
    set_script_prefix(prefix)
    try:
        yield
    finally:
        set_script_prefix(usual)


def middleware(get_response: Handler) -> Handler:
    def preview(request: HttpRequest) -> HttpResponseBase:
        match = PREFIXED.fullmatch(request.path_info)
        if match is None:
            return get_response(request)
        if request.method not in ("GET", "HEAD"):
            message = "You are only looking through a player’s eyes, so nothing was changed."
            return JsonResponse({"message": message}, status=403)
        if not match[2].startswith("/c/"):
            return redirect(escape_uri_path(match[2]))
        request.META[SEAT] = int(match[1])
        request.path_info = match[2]
        with links_for(request):
            return get_response(request)

    return preview
