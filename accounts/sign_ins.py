"""How long a sign-in lasts, and where someone goes whose sign-in has ended."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

View = Callable[..., HttpResponseBase]

RENEWED = "renewed"  # the session's key for the day on which it was last saved


def _today() -> str:
    return timezone.now().date().isoformat()


def note_the_day(request: HttpRequest, **_: Any) -> None:
    """On signing in, which saves the session anyway."""
    request.session[RENEWED] = _today()


def renewing(get_response: View) -> View:
    """A sign-in lasts from the day on which it was last used, for the cost of one write a day."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session = request.session
        if response.streaming or not session.accessed or session.is_empty():
            return response
        if session.get(RENEWED) != _today():
            is_saved_anyway = session.modified
            session[RENEWED] = _today()
            try:
                if not is_saved_anyway:
                    session.save()
            except (DatabaseError, UpdateError):  # a full disk must not stop a page being read
                session.modified = False
        return response

    return middleware


def posted_from(page: str) -> Callable[[View], View]:
    """For a POST by someone signed in. It has no page, so signing in leads back to this one."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(reverse(page))
            return view(request, *arguments, **named)

        return require_POST(checked)

    return decorate
