from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from campaigns.web import addresses

Handler = Callable[[HttpRequest], HttpResponseBase]

ARRIVALS = ("join", "tv", "play", "screen")  # the routes at which a phone or a TV comes in
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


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


def note_arrivals(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        route = request.resolver_match and request.resolver_match.url_name
        if route in ARRIVALS and response.status_code < 400 and not response.streaming:
            addresses.note_arrival(request)
        return response

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code < 500:  # Django's debug page is styled inline
            response["Content-Security-Policy"] = POLICY + _for_the_tunnel(request)
        return response

    return middleware


def _for_the_tunnel(request: HttpRequest) -> str:
    """The Table page has the browser try it."""
    is_table = request.resolver_match and request.resolver_match.url_name == "table"
    origin = addresses.public_origin() if is_table and not settings.HTTPS_ONLY else ""
    return f"; connect-src 'self' {origin}" if origin else ""
