"""Play over the internet, through a tunnel to the host's computer."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import GM
from campaigns.models import Seat
from campaigns.web import addresses, tunnel
from campaigns.web.responses import action
from rules.errors import RuleError


@dataclass(frozen=True)
class RemotePlay:
    """For `campaigns/_remote.html`, as `remote_play`."""

    origin: str  # or nothing, so far
    is_fixed: bool  # by how the server was started
    may_set: bool
    port: int
    check_at: str
    proof: str
    invitation: str
    screen: str


def remote_play(request: HttpRequest, seat: Seat) -> RemotePlay | None:
    """A server that answers only at its public address has no use for it."""
    if settings.HTTPS_ONLY:
        return None
    origin = addresses.public_origin()
    link = origin + reverse("join", args=[seat.campaign.invitation])
    return RemotePlay(
        origin=origin,
        is_fixed=bool(settings.PUBLIC_URL),
        may_set=request.user.is_superuser,
        port=int(request.META["SERVER_PORT"]),
        check_at=origin + reverse("check_tunnel"),
        proof=tunnel.proof(),
        invitation=f"Join {seat.campaign}! Open this link and type your name: {link}",
        screen=origin + reverse("tv").rstrip("/"),
    )


@action(GM)
def set_tunnel(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The page loads anew, since its policy has to let it try that address."""
    if not request.user.is_superuser:
        raise PermissionDenied(
            "Only the host, on whose computer Countup runs, can set its address."
        )
    if settings.PUBLIC_URL:
        raise RuleError("Countup was started with an address. Start it without, to set one here.")
    if "forget" in request.POST:
        tunnel.forget()
        return HttpResponseClientRefresh()
    origin = tunnel.origin_in(request.POST.get("address", "")[:300])
    if addresses.is_local(urlsplit(origin).hostname or ""):
        message = "That is this computer’s own address. Paste the one that the tunnel gives you."
        raise RuleError(message, "address")
    tunnel.save(origin)
    return HttpResponseClientRefresh()


@csrf_exempt
@require_http_methods(["GET", "OPTIONS"])
@never_cache
def check(request: HttpRequest) -> JsonResponse:
    """A GM's browser asks for this through the tunnel, from another origin."""
    headers = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
    return JsonResponse({"countup": tunnel.proof()}, headers=headers)
