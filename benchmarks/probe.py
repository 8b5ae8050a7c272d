"""Lets one request be repeated: it counts the queries, seeds the dice, and can roll all back."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from tests.growth.dry_run import dry_run

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    def probe(request: HttpRequest) -> HttpResponseBase:
        if "X-Probe" not in request.headers:
            return get_response(request)
        with dry_run(keep=request.headers["X-Probe"] == "keep") as queries:
            response = get_response(request)
        response["X-Queries"] = len(queries)
        return response

    return probe
