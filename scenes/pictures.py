"""A scene's pictures. Each is the GM's alone, except while it is on show in a started scene."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns import access, images
from campaigns.access import EVERYONE, GM, seated
from campaigns.door import write
from campaigns.forms import SwitchForm
from campaigns.http import action, cleaned, jpeg
from campaigns.models import Picture, Seat
from rules.errors import RuleError
from scenes import records
from scenes.models import Illustration, Scene

MAX_PICTURES = 12


def add(seat: Seat, scene: Scene, encoded: list[bytes]) -> list[Illustration]:
    with write(seat) as door:
        scene = door.fresh(scene)
        _check_room(scene, len(encoded))
        door.log(records.ScenePrepared(scene.pk, "given a picture"), secret=True)
        pictures = [Picture.objects.create(campaign=door.campaign, jpeg=each) for each in encoded]
        return [door.create(Illustration(scene=scene, picture=each)) for each in pictures]


def _check_room(scene: Scene, more: int) -> None:
    if Illustration.objects.filter(scene=scene).count() + more > MAX_PICTURES:
        raise RuleError(f"A scene holds at most {MAX_PICTURES} pictures.", "picture")


def show(seat: Seat, illustration: Illustration, on: bool) -> None:
    with write(seat) as door:
        illustration = door.fresh(illustration)
        scene = door.fresh(illustration.scene)
        if on != (scene.picture_id == illustration.picture_id):
            door.update(scene, picture_id=illustration.picture_id if on else None)
            door.log(records.PictureShown(scene.pk, on), secret=True)


def set_deleted(seat: Seat, illustration: Illustration, deleted: bool) -> None:
    with write(seat) as door:
        scene = door.fresh(illustration.scene)
        if deleted:
            door.delete(door.fresh(illustration))
            if scene.picture_id == illustration.picture_id:
                door.update(scene, picture_id=None)
        else:
            _check_room(scene, 1)
            door.restore(illustration)
        how = "left with a picture less" if deleted else "given a picture back"
        door.log(records.ScenePrepared(scene.pk, how), secret=True)


@action(GM)
def upload(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene, files = access.get(seat, Scene, scene_id), request.FILES.getlist("picture")
    if not files:
        raise RuleError("Choose a picture.", "picture")
    _check_room(scene, len(files))
    add(seat, scene, [images.illustration(file) for file in files])


@action(GM)
def switch(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    show(seat, access.get(seat, Illustration, illustration_id), **cleaned(SwitchForm(request.POST)))


@action(GM)
def delete(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    set_deleted(seat, access.get(seat, Illustration, illustration_id), True)


@action(GM)
def restore(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    set_deleted(seat, access.get(seat, Illustration, illustration_id, deleted_too=True), False)


@seated(EVERYONE)
@require_safe
def picture(request: HttpRequest, seat: Seat, scene_id: int, picture_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    if not (seat.is_gm or (scene.started and scene.picture_id == picture_id)):
        raise Http404
    return jpeg(get_object_or_404(Picture, pk=picture_id, campaign=seat.campaign_id))
