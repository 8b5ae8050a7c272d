"""What the GM makes of the beast that a forager finds."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from play.sixten.actions import hunts
from play.sixten.forms import HuntForm
from play.sixten.models import SkillRoll


@action(GM)
def start_hunt(request: HttpRequest, seat: Seat, check_id: int) -> HttpResponse:
    forage = access.get(seat, SkillRoll, check_id)
    hunts.start(seat, forage, **cleaned(HuntForm(request.POST)))
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url())


@action(GM)
def settle_hunt(request: HttpRequest, seat: Seat, check_id: int) -> None:
    forage = access.get(seat, SkillRoll, check_id)
    hunts.settle(seat, forage, killed=cleaned(SwitchForm(request.POST))["on"])
