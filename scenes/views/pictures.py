"""Adding, showing and fetching a scene's pictures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns import access, images
from campaigns.access import EVERYONE, GM, seated
from campaigns.forms import SwitchForm
from campaigns.models import Picture, Seat
from campaigns.web.responses import action, cleaned, jpeg
from notes import pictures
from rules.errors import RuleError
from scenes.actions.pictures import add, check_room, set_deleted, show, take_from_library
from scenes.models import Illustration, Scene


@action(GM)
def upload(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    files = request.FILES.getlist("picture")
    if files:
        check_room(scene, len(files))
        add(seat, scene, [images.illustration(file) for file in files])
    elif chosen := pictures.chosen(request, seat):
        take_from_library(seat, scene, chosen)
    else:
        raise RuleError("Choose a picture.", "picture")


@action(GM)
def switch(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    show(seat, access.get(seat, Illustration, illustration_id), **cleaned(SwitchForm(request.POST)))


@action(GM)
def delete(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    set_deleted(seat, access.get(seat, Illustration, illustration_id), deleted=True)


@action(GM)
def restore(request: HttpRequest, seat: Seat, illustration_id: int) -> None:
    illustration = access.get(seat, Illustration, illustration_id, deleted_too=True)
    set_deleted(seat, illustration, deleted=False)


@seated(EVERYONE)
@require_safe
def picture(request: HttpRequest, seat: Seat, scene_id: int, picture_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    is_on_show = scene.picture_id == picture_id
    if seat.is_gm:  # who may not ask for just any: it could be a player's private one
        own = Illustration.everything.filter(scene=scene, picture=picture_id)
        is_allowed = is_on_show or own.exists()
    else:
        is_allowed = is_on_show and scene.started is not None
    if not is_allowed:
        raise Http404
    return jpeg(
        get_object_or_404(Picture.objects.only("jpeg"), pk=picture_id, campaign=seat.campaign_id)
    )
