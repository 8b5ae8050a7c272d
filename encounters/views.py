from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from encounters import actions
from encounters.models import Encounter
from scenes.models import Scene
from scenes.views.decorators import plan_action


@action(GM)
def end_encounter(request: HttpRequest, seat: Seat, encounter_id: int) -> None:
    actions.end_encounter(seat, access.get(seat, Encounter, encounter_id))


@action(GM)
def end_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    actions.end_scene(seat, access.get(seat, Scene, scene_id))


@action(GM)
def pause(request: HttpRequest, seat: Seat, encounter_id: int) -> None:
    encounter = access.get(seat, Encounter, encounter_id)
    actions.pause(seat, encounter, **cleaned(SwitchForm(request.POST)))


@plan_action
def move_on(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    actions.start_next_scene(seat, access.get(seat, Scene, scene_id))


@plan_action
def improvise_next(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    actions.improvise_next_scene(seat, access.get(seat, Scene, scene_id))
