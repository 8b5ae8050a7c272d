from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.errors import Stale
from campaigns.forms import EnumField, Form
from campaigns.history.transaction import write
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.step.actions import is_unseen
from rules.errors import RuleError
from rules.step import wounds
from rules.step.sheet import Fate
from scenes import events
from scenes.models import Appearance
from scenes.step import scene_hooks


class FateForm(Form):
    fate = EnumField(Fate, required=False)


@action(PEOPLE)
def meet_fate(request: HttpRequest, seat: Seat, character_id: int) -> None:
    """A player can retire her own PC. Death, and coming back, are for the GM."""
    character, fate = played_by(seat, character_id), cleaned(FateForm(request.POST))["fate"]
    with write(seat) as transaction:
        character = transaction.fresh(character)
        if not seat.is_gm and (fate is not Fate.RETIRED or character.step.fate):
            raise RuleError("Only the GM can rule that.")
        if character.step.fate is fate:
            raise Stale("That is so already.")
        transaction.update(character, sheet=wounds.with_fate(character.step, fate))
        transaction.log(events.FateMet(character.pk, fate), secret=is_unseen(character))
        for appearance in Appearance.objects.filter(character=character, present=True):
            if fate is Fate.RETIRED:
                scene_hooks.leave(transaction, appearance)
