from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access, images
from campaigns.access import EVERYONE, GM, seated
from campaigns.http import action, chosen_picture, cleaned, jpeg
from campaigns.models import Seat
from characters.models import Character
from scenes import actions, forms, masks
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
    values = cleaned(forms.CastForm(request.POST))
    character = access.get(seat, Character, values.pop("character"))
    actions.add_to_cast(seat, scene, character, remedies, actions.Entrance(**values))


@dealing_action
def remove_from_cast(
    request: HttpRequest, seat: Seat, remedies: Remedies, appearance_id: int
) -> None:
    actions.remove_from_cast(seat, access.get(seat, Appearance, appearance_id), remedies)


@action(GM)
def set_picture(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene, upload = access.get(seat, Scene, scene_id), chosen_picture(request)
    actions.set_picture(seat, scene, images.illustration(upload) if upload else None)


@seated(EVERYONE)
@require_safe
def picture(request: HttpRequest, seat: Seat, scene_id: int, picture_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    if not scene.picture or scene.picture.pk != picture_id or (scene.is_planned and not seat.is_gm):
        raise Http404
    return jpeg(scene.picture)


@action(GM)
def mask(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    masks.mask(seat, appearance, **cleaned(forms.MaskForm(request.POST)))


@action(GM)
def reveal(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    masks.reveal(seat, appearance, name="name" in request.POST)
