"""How an action answers htmx. Its result reaches every page, this one too, by the stream."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import images
from campaigns.access import View, seated
from campaigns.errors import Stale
from campaigns.models import Picture, Role, Seat
from campaigns.web.context import Context, variables
from rules.errors import RuleError

F = TypeVar("F", bound=forms.Form)
ActionView = Callable[..., HttpResponseBase | str | None]


def action(roles: tuple[Role, ...]) -> Callable[[ActionView], View]:
    """A POST by a seat. The view may return a short message, and may raise RuleError."""

    def decorate(view: ActionView) -> View:
        @wraps(view)
        def answered(request: HttpRequest, seat: Seat, **arguments: Any) -> HttpResponseBase:
            try:
                result = view(request, seat, **arguments)
            except RuleError as error:
                status = 409 if isinstance(error, Stale) else 422
                return JsonResponse({"message": str(error), "field": error.field}, status=status)
            if isinstance(result, str):
                return JsonResponse({"message": result})
            return HttpResponse(status=204) if result is None else result

        return seated(roles)(require_POST(answered))

    return decorate


def valid(form: F) -> F:
    """Or else a refusal that names the first field at fault."""
    if form.is_valid():
        return form
    field, errors = next(iter(form.errors.items()))
    raise RuleError(str(errors[0]), form.add_prefix(field))


def cleaned(form: forms.Form) -> dict[str, Any]:
    return valid(form).cleaned_data


def dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A refusal that offers ways on."""
    return render(request, template, context, status=409)


def number_in(request: HttpRequest, name: str) -> int | None:
    """A whole number from the query string, which holds what is selected on a page."""
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else None


def chosen_picture(request: HttpRequest) -> UploadedFile | None:
    """The upload, or None if the request is to remove a picture."""
    upload = request.FILES.get("picture")
    if upload is None and "remove" not in request.POST:
        raise RuleError("Choose a picture.", "picture")
    return upload


def jpeg(picture: Picture) -> HttpResponse:
    return stored_picture(bytes(picture.jpeg))


def stored_picture(data: bytes) -> HttpResponse:
    """A picture never changes, and its address holds its id. A transparent one is a WebP."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(data, content_type=images.content_type(data), headers=headers)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def seated_page(
    request: HttpRequest, seat: Seat, template: str, section: str, context: Context | dict[str, Any]
) -> HttpResponse:
    """A page of a campaign that does not follow the game, such as a long form."""
    frame = {"seat": seat, "campaign_id": seat.campaign_id, "section": section}
    return render(request, template, variables(context) | frame)
