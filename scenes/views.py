from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.http import action, cleaned
from campaigns.models import Seat
from characters.models import Character
from scenes import actions, forms
from scenes.actions import Remedies
from scenes.models import Appearance, Scene
from scenes.sixten.deadlocks import dealing_action


@action(GM)
def add_scene(request: HttpRequest, seat: Seat) -> None:
    actions.add_scene(seat, cleaned(forms.TitleForm(request.POST))["title"])


@action(GM)
def rename_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    actions.rename_scene(seat, scene, cleaned(forms.TitleForm(request.POST))["title"])


@dealing_action
def move_scene(request: HttpRequest, seat: Seat, remedies: Remedies, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    before = access.get(seat, Scene, cleaned(forms.MoveForm(request.POST))["before"])
    actions.move_scene(seat, scene, before, remedies)


@dealing_action
def delete_scene(request: HttpRequest, seat: Seat, remedies: Remedies, scene_id: int) -> None:
    actions.delete_scene(seat, access.get(seat, Scene, scene_id), remedies)


@dealing_action
def start_scene(request: HttpRequest, seat: Seat, remedies: Remedies, scene_id: int) -> None:
    actions.start_scene(seat, access.get(seat, Scene, scene_id), remedies)


@action(GM)
def watch_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    actions.watch_scene(seat, access.get(seat, Scene, scene_id))


@dealing_action
def add_to_cast(request: HttpRequest, seat: Seat, remedies: Remedies, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    character = access.get(seat, Character, cleaned(forms.CastForm(request.POST))["character"])
    actions.add_to_cast(seat, scene, character, remedies)


@dealing_action
def remove_from_cast(
    request: HttpRequest, seat: Seat, remedies: Remedies, appearance_id: int
) -> None:
    actions.remove_from_cast(seat, access.get(seat, Appearance, appearance_id), remedies)
