import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import csrf, defaults

from campaigns.access import SCREEN_SEAT
from campaigns.database import condition
from campaigns.web.errors import is_for_a_script, refusal


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "That is not yours to do."
    if is_for_a_script(request):
        return JsonResponse({"message": message}, status=403)
    return render(request, "403.html", {"message": message}, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_signed_out(request):
        return _signed_out(request, status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Damage can keep the host from the home page, so this names the backup too, to anyone."""
    if condition.is_corruption(sys.exception()):
        condition.in_doubt.set()
    elif not condition.damage:
        return defaults.server_error(request)
    message = "The server’s database is damaged, so that did not go through. Tell the host."
    if condition.damage and condition.damage.backup:
        message += f" The newest sound backup is from {condition.damage.backup.day}."
    return refusal(request, 500, f"{message} The window that runs Countup says what to do.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A browser that has lost its cookies has lost this one too."""
    if _is_signed_out(request):
        return _signed_out(request, status=403)
    return csrf.csrf_failure(request, reason)


def _is_signed_out(request: HttpRequest) -> bool:
    """At an address in a campaign, whether or not there is one. A TV never was signed in."""
    match = request.resolver_match
    if match is None or "campaign_id" not in match.kwargs or match.url_name == "screen":
        return False
    return not (request.user.is_authenticated or SCREEN_SEAT in request.session)


def _signed_out(request: HttpRequest, status: int) -> HttpResponse:
    response: HttpResponse
    if is_for_a_script(request):
        message = "You are signed out, so that was not done. Any draft is kept: sign in again."
        response = JsonResponse({"message": message}, status=status)
    else:
        context = {"was_sent": request.method == "POST", "back": request.get_full_path()}
        response = render(request, "signed_out.html", context, status=status)
    response["Signed-Out"] = "true"
    response["Cache-Control"] = "no-store"
    return response
