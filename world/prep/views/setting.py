"""Changes to a scene's kind, place, date and backdrop, and pages that are made for it."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM
from campaigns.clock import clock_of
from campaigns.forms import DateForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, valid
from notes.models import Note
from scenes.actions import setting
from scenes.models import Scene
from world.prep import actions, forms


@action(GM)
def set_kind(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    setting.set_kind(seat, scene, cleaned(forms.KindForm(request.POST))["kind"])


@action(GM)
def set_backdrop(request: HttpRequest, seat: Seat, scene_id: int) -> str | None:
    scene = access.get(seat, Scene, scene_id)
    setting.set_backdrop(seat, scene, cleaned(forms.BackdropForm(request.POST))["backdrop"])
    return "Saved. It shows while none of the scene’s pictures does." if scene.picture_id else None


@action(GM)
def set_place(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    values = cleaned(forms.PlaceForm(request.POST))
    if values["title"]:
        setting.set_new_place(seat, scene, values["title"])
    elif values["place"] is None:
        setting.set_place(seat, scene, None)
    else:
        setting.set_place(seat, scene, access.get(seat, Note, values["place"], deleted_too=True))


@action(GM)
def set_date(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    moment = None
    if "remove" not in request.POST:
        form = valid(DateForm(request.POST))
        clock = clock_of(seat.campaign)
        near = clock.now if scene.dated is None else scene.dated
        moment = clock.calendar.moment(form.date, form.minute, near)
    setting.set_date(seat, scene, moment)


@action(GM)
def tie_new_page(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    values = cleaned(forms.NewTieForm(request.POST))
    actions.tie_new_page(seat, scene, values["kind"], values["title"])
