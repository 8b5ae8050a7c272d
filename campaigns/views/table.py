"""The Table page: who is here, and how others get in."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts import throttle
from campaigns import access, actions
from campaigns.access import GM, PEOPLE
from campaigns.forms import BackdropForm, CodeForm, FoeHealthForm, NameForm, SwitchForm
from campaigns.live.pages import Page, live
from campaigns.models import Backdrop, FoeHealth, Role, Seat
from campaigns.qr_codes import qr_code
from campaigns.search_text import name_order
from campaigns.views.remote import remote_play
from campaigns.web import addresses
from campaigns.web.responses import action, cleaned


def _seat_order(seat: Seat) -> tuple[bool, int, Any]:
    return not seat.is_founder, Role.values.index(seat.role), name_order(seat.name)


@live(PEOPLE, holds_a_key=True)
def table(request: HttpRequest, seat: Seat) -> Page:
    context: dict[str, Any] = {
        "seats": sorted(Seat.objects.filter(campaign=seat.campaign), key=_seat_order),
        "own": seat,
        "is_guest": seat.user and seat.user.is_guest,
    }
    if seat.is_gm:
        origin, reachable = addresses.shared_origin(request)
        invitation = origin + reverse("join", args=[seat.campaign.invitation])
        context |= {
            "removed": Seat.removed(seat.campaign),
            "invitation": invitation,
            "qr_code": qr_code(invitation),
            "reachable": reachable,
            "address_menu": addresses.menu(request),
            "remote": origin.startswith("https:") or bool(settings.PUBLIC_URL),
            "remote_play": remote_play(request, seat),
            "alone": not any(
                each != seat and (each.user_id or each.role != Role.PLAYER)
                for each in context["seats"]
            ),
            "tv_address": origin.removeprefix("http://") + reverse("tv").rstrip("/"),
        }
    scripts = ["js/downloads.js", "js/copy.js", "js/tunnel.js"] if seat.is_gm else []
    return Page(
        "Table", "table", "campaigns/table.html", context, volatile=seat.is_gm, scripts=scripts
    )


@action(GM)
def rename(request: HttpRequest, seat: Seat) -> str:
    actions.rename_campaign(seat, cleaned(NameForm(request.POST))["name"])
    return "Renamed."


@action(GM)
def set_backdrop(request: HttpRequest, seat: Seat) -> str:
    backdrop = cleaned(BackdropForm(request.POST))["backdrop"]
    actions.set_backdrop(seat, backdrop)
    return f"The backdrop is now the {Backdrop(backdrop)}. It is a setting, outside Undo."


@action(GM)
def pair(request: HttpRequest, seat: Seat) -> str:
    code = cleaned(CodeForm(request.POST))["code"]
    with throttle.attempt(request, throttle.PAIRING, str(seat.user_id)) as tried:
        actions.pair_screen(seat, code)
        tried.passed = True
    return "The TV is paired."


@action(GM)
def answer_claim(request: HttpRequest, seat: Seat, claim_id: int) -> None:
    actions.answer_claim(seat, claim_id, approve=request.POST.get("answer") == "approve")


@action(GM)
def remove_seat(request: HttpRequest, seat: Seat, seat_id: int) -> None:
    actions.remove_seat(seat, access.get(seat, Seat, seat_id))


@action(GM)
def restore_seat(request: HttpRequest, seat: Seat, seat_id: int) -> None:
    actions.restore_seat(seat, access.get(seat, Seat, seat_id, deleted_too=True))


@action(PEOPLE)
def rename_seat(request: HttpRequest, seat: Seat, seat_id: int) -> str:
    renamed = access.get(seat, Seat, seat_id)
    if not (seat.is_gm or renamed == seat):
        raise PermissionDenied("That is not your seat.")
    name = cleaned(NameForm(request.POST))["name"]
    actions.rename_seat(seat, renamed, name)
    return f"That seat is called {name}."


@action(GM)
def show_foe_health(request: HttpRequest, seat: Seat) -> str:
    shown = cleaned(FoeHealthForm(request.POST))["shown"]
    actions.show_foe_health(seat, shown)
    return f"Players now see {FoeHealth(shown).label.lower()}. It is a setting, outside Undo."


@action(GM)
def set_co_gm(request: HttpRequest, seat: Seat, seat_id: int) -> None:
    actions.set_co_gm(seat, access.get(seat, Seat, seat_id), **cleaned(SwitchForm(request.POST)))


@action(GM)
def set_inviting(request: HttpRequest, seat: Seat) -> None:
    actions.set_inviting(seat, **cleaned(SwitchForm(request.POST)))


@action(GM)
def reset_invitation(request: HttpRequest, seat: Seat) -> str:
    actions.reset_invitation(seat)
    return "The old link and QR code no longer work."


@action(GM)
def put_away(request: HttpRequest, seat: Seat) -> HttpResponse:
    actions.put_away(seat, away=True)
    return HttpResponseClientRedirect(reverse("home"))
