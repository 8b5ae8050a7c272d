"""The API's own routes, which `api.views.gateway` resolves."""

from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.security import HttpBearer

from api import repeats
from api.callers import REQUESTS_A_MINUTE, Caller, caller_of
from api.refusals import refusal
from api.v1 import campaigns, gmcs, log, notes, play, scenes
from campaigns.errors import Stale
from rules.errors import RuleError

PREFIX = "api/v1/"
DESCRIPTION = (
    "A token sees what its seat’s pages show, and acts through the same rules, log and undo. "
    f"Make one on a campaign’s Table page. It may send {REQUESTS_A_MINUTE} requests a minute."
)
REPEAT_KEY = {
    "in": "header",
    "name": repeats.HEADER,
    "description": "The same request with the same key acts once, and gets its first answer.",
    "required": False,
    "schema": {"type": "string", "maxLength": repeats.KEY_LENGTH},
}


class SeatToken(HttpBearer):
    """The gateway has checked it. This puts it in the schema."""

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        return caller_of(request)


class CountupApi(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Clients are generated from it, so it does not name our modules."""
        return str(operation.view_func.__name__)


api = CountupApi(
    title="Countup",
    version="1",
    description=DESCRIPTION,
    auth=SeatToken(),
    openapi_url=None,
    docs_url=None,
)
api.add_router("", campaigns.listing)
for module in (campaigns, gmcs, scenes, notes, log, play):
    api.add_router("/campaigns", module.router)


@api.exception_handler(RuleError)
def refused_by_the_rules(request: HttpRequest, error: RuleError) -> HttpResponse:
    return refusal(409 if isinstance(error, Stale) else 422, str(error), error.field)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return refusal(403, str(error) or "That is not yours to do.")


@api.exception_handler(Http404)
def missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return refusal(404, str(error) or "That is not there.")


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    is_the_body = error.status_code == 400
    return refusal(error.status_code, "The body is not JSON." if is_the_body else str(error))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    source, *inside = first["loc"]
    # Before a body's field comes the name of our argument, and after its key that of a type.
    names = inside[1:3] if source == "body" else inside[-1:]
    field = ".".join(str(name) for name in names).encode(errors="replace").decode()[:100]
    if not field:
        return refusal(422, "Send a JSON object as the body.")
    return refusal(422, f"{field}: {first['msg']}.", field)


@cache
def _schema() -> dict[str, Any]:
    found = api.get_openapi_schema(path_prefix=f"/{PREFIX}")
    for operations in found["paths"].values():
        for method, operation in operations.items():
            if method != "get":
                operation["parameters"].append(REPEAT_KEY)
    return dict(found)


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_schema())


urlpatterns = [
    path(f"{PREFIX}openapi.json", schema, name="schema"),
    path(PREFIX, schema, name="schema"),
    path(PREFIX, api.urls),
]
