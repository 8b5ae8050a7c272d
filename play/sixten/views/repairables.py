"""The GM's list of ships and repairs."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.forms import NameForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from play.sixten.actions import repairables
from play.sixten.models import SharedThing
from play.sixten.thing_forms import ThingForm


@action(GM)
def add_ship(request: HttpRequest, seat: Seat) -> None:
    repairables.add_ship(seat, **cleaned(NameForm(request.POST)))


@action(GM)
def change_thing(request: HttpRequest, seat: Seat, thing_id: int) -> None:
    row = access.get(seat, SharedThing, thing_id)
    values = cleaned(ThingForm(request.POST))
    if values["remove"]:
        repairables.remove(seat, row)
    else:
        repairables.change(seat, row, values["name"], values["damage"])
