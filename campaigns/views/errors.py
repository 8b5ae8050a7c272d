from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import csrf, defaults

from campaigns.access import SCREEN_SEAT
from campaigns.web.errors import is_for_a_script


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "That is not yours to do."
    if is_for_a_script(request):
        return JsonResponse({"message": message}, status=403)
    return render(request, "403.html", {"message": message}, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_signed_out(request):
        return _signed_out(request, status=404)
    return defaults.page_not_found(request, exception)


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
