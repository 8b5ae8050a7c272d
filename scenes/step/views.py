from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.forms import EnumField, Form
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from rules.step.sheet import Fate
from scenes.step import actions


class FateForm(Form):
    fate = EnumField(Fate, required=False)


@action(PEOPLE)
def meet_fate(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.meet_fate(seat, character, cleaned(FateForm(request.POST))["fate"])
