"""A POST that is sent again acts once, and gets the answer that it got the first time.

A whole page's form carries a key from `{% once %}`, and `static/js/taps.js` gives one to each tap.
A POST with no key, as from a script, acts every time.
"""

import time
from hashlib import sha256

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaigns.web.errors import DATABASE_FAULTS, refusal, storage_fault
from campaigns.web.view_as import Handler

FIELD = "once"
HEADER = "Idempotency-Key"
API = "/api/"  # which knows its callers by their tokens, and keeps their answers itself
KEPT_SECONDS = 120
PATIENCE_SECONDS = 30  # for the first one to finish
POLL_SECONDS = 0.05
UNDER_WAY = "under way"
ACTED = "acted"


def middleware(get_response: Handler) -> Handler:
    """It stands outside the session's, so that the answer that it keeps has the cookies."""

    def once(request: HttpRequest) -> HttpResponseBase:
        is_ours = request.method == "POST" and not request.path_info.startswith(API)
        name = _name_of(request) if is_ours else None
        if name is None:
            return get_response(request)
        try:
            return _earlier_answer(request, name) or _kept(name, get_response(request))
        except DATABASE_FAULTS as error:
            return refusal(request, *storage_fault(error))

    return once


def _name_of(request: HttpRequest) -> str | None:
    """With the browser's cookies in it, so that nobody can be given someone else's answer."""
    key = request.headers.get(HEADER) or request.POST.get(FIELD)
    if not key:
        return None
    cookies = map(request.COOKIES.get, (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    sent = (key, *cookies, request.get_full_path(), sorted(request.POST.lists()), files)
    return sha256(ascii(sent).encode()).hexdigest()


def _earlier_answer(request: HttpRequest, name: str) -> HttpResponse | None:
    """None if this is the first, which then holds the name until it has its answer."""
    answers = caches["answers"]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not answers.add(name, UNDER_WAY, KEPT_SECONDS):
        answer = answers.get(name)
        if isinstance(answer, HttpResponse):
            return answer
        if time.monotonic() > deadline:
            return refusal(request, 409, "That was sent before, and may still be under way.")
        time.sleep(POLL_SECONDS)
    return None


def acted(response: HttpResponse) -> HttpResponse:
    """Marks HTML that tells of something done, as a toast does, so that it is kept."""
    vars(response)[ACTED] = True
    return response


def _kept(name: str, response: HttpResponseBase) -> HttpResponseBase:
    """A refusal did nothing, and nor did a form that has come back, so those may be tried again."""
    is_html = isinstance(response, HttpResponse) and response.content.lstrip().startswith(b"<")
    is_form = is_html and ACTED not in vars(response)
    if response.status_code >= 400 or response.streaming or is_form:
        caches["answers"].delete(name)
    else:
        caches["answers"].set(name, response, KEPT_SECONDS)
    return response
