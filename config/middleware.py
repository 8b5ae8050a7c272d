from collections.abc import Callable
from typing import Any

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone
from whitenoise.middleware import WhiteNoiseMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Answers with whole files, all small: under ASGI, Django warns of WhiteNoise's iterator."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status))
        del response["Content-Type"]
        if found.file:
            with found.file as file:
                response.content = file.read()
        for name, value in found.headers:
            response[name] = value
        return response


class GZipPages(GZipMiddleware):
    """Compression would hold back a stream's frames."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code < 500:  # Django's debug page is styled inline
            response["Content-Security-Policy"] = (
                "default-src 'self'; object-src 'none'; base-uri 'none'; "
                "form-action 'self'; frame-ancestors 'none'"
            )
        return response

    return middleware


def renew_session(get_response: Handler) -> Handler:
    """A sign-in lasts from the day that it was last used, for the cost of one write a day."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session = request.session
        today = timezone.now().date().isoformat()
        if response.streaming or not session.accessed or session.is_empty():
            return response
        if session.get("renewed") != today:
            is_saved_anyway = session.modified
            session["renewed"] = today
            try:
                if not is_saved_anyway:
                    session.save()
            except (DatabaseError, UpdateError):  # a full disk must not stop a page being read
                session.modified = False
        return response

    return middleware
