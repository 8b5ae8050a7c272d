"""What every request to the API passes through. No cookie counts here, so any origin may call."""

from functools import partial

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt

from api import callers, repeats
from api.models import Reach
from api.refusals import refusal
from campaigns.database.snapshots import snapshot
from campaigns.web.errors import DATABASE_FAULTS, storage_fault
from rules.wording import listed

ROUTES = "api.v1.urls"
OPEN_TO_ALL = ("schema",)
UNKNOWN_TOKEN = (
    "Send a token as “Authorization: Bearer …”. If you did, it is wrong or has been revoked, "
    "or its campaign is put away."
)
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": f"Authorization, Content-Type, {repeats.HEADER}, *",
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Expose-Headers": "Retry-After, Idempotent-Replayed",
    "Access-Control-Max-Age": "600",
}


@csrf_exempt
def gateway(request: HttpRequest) -> HttpResponse:
    try:
        response = HttpResponse(status=204) if request.method == "OPTIONS" else _answer(request)
    except DATABASE_FAULTS as error:
        response = refusal(*storage_fault(error))
    except RequestDataTooBig:
        response = refusal(413, "The body is too large.")
    except TooManyFieldsSent:
        response = refusal(400, "The address has too many parameters.")
    for name, value in HEADERS.items():
        response[name] = value
    response.setdefault("Cache-Control", "no-store")
    patch_vary_headers(response, ["Authorization"])  # a browser keeps pictures
    return response


def _answer(request: HttpRequest) -> HttpResponse:
    try:
        match = resolve(request.path_info, ROUTES)
    except Resolver404:
        return refusal(404, "There is no such address. /api/v1/openapi.json lists them all.")
    if match.url_name in OPEN_TO_ALL:
        return _run(match, request)
    caller = callers.find(request)
    if caller is None:
        response = refusal(401, UNKNOWN_TOKEN)
        response["WWW-Authenticate"] = "Bearer"
        return response
    if seconds := callers.seconds_to_wait(caller.token):
        most = callers.REQUESTS_A_MINUTE
        response = refusal(429, f"A token may make {most} requests a minute. Wait {seconds} s.")
        response["Retry-After"] = str(seconds)
        return response
    callers.note_use(caller.token)
    vars(request)["caller"] = caller
    if request.method in ("GET", "HEAD"):
        with snapshot():
            return _run(match, request)
    if caller.token.reach != Reach.WRITE:
        return refusal(403, "This token is read-only.")
    return repeats.once(request, caller.token, partial(_run, match, request))


def _run(match: ResolverMatch, request: HttpRequest) -> HttpResponse:
    response: HttpResponse = match.func(request, **match.kwargs)
    if response.status_code != 405:
        return response
    methods = sorted(response["Allow"].split(", "))
    wrong_method = refusal(405, f"That address takes {listed(methods)}.")
    wrong_method["Allow"] = response["Allow"]
    return wrong_method
