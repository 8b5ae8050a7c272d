from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.sixten.sheet_forms import DropForm
from play.sixten.actions import weapons


@action(PEOPLE)
def take_in_hand(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    weapons.take_in_hand(seat, character, cleaned(DropForm(request.POST))["item"])
