from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access
from campaigns.access import GM
from campaigns.forms import SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, dialog, valid
from maps.forms import SpotForm
from maps.models import Spot
from notes.access import titled
from notes.models import Audience
from rules.errors import RuleError
from rules.wording import listed
from scenes.models import Scene
from showing import forms, subjects
from showing.actions import presenting
from showing.actions.presenting import Shown
from showing.models import Sort
from showing.subjects import Choice, Kind
from world.sharing import doubts_about


def _phones(request: HttpRequest) -> list[int] | None:
    if "to_phones" not in request.POST:
        return None
    ticked = request.POST.getlist("phones")
    if not all(each.isdecimal() and len(each) < 18 for each in ticked):
        raise RuleError("That is no player at this table.")
    return [int(each) for each in ticked]


def _doubts(seat: Seat, choice: Choice) -> tuple[str, ...]:
    """Nobody was warned of a secret that has lost its mark while its page was the GM's alone."""
    if choice.kind not in (Kind.NOTE, Kind.MAP):
        return ()
    note = subjects.note_of(seat, choice)
    return doubts_about(note.text) if note.is_gms and note.audience == Audience.GM else ()


def _what_happened(shown: Shown, on_tv: bool) -> str:
    who = "every player" if shown.to_all else listed(each.name for each in shown.players)
    words = "It is on the TV and the players’ phones." if on_tv else f"Sent to {who}."
    if shown.subject.sort is Sort.FACE:
        return f"{words} They get only a face, as “{shown.subject.name}”."
    if not shown.has_shared:
        return words
    if shown.subject.sort is Sort.PERSON:
        return f"{words} The players now have this person in People."
    return f"{words} The page is now shared with {who}, except its secrets."


@action(GM)
def show(request: HttpRequest, seat: Seat) -> HttpResponse | str:
    choice = valid(forms.ChoiceForm(request.POST)).choice
    phones = _phones(request)
    if "anyway" not in request.POST and (doubts := _doubts(seat, choice)):
        context = {"campaign_id": seat.campaign_id, "choice": choice, "phones": phones}
        return dialog(request, "showing/doubts.html", context | {"doubts": doubts})
    return _what_happened(presenting.show(seat, choice, phones), on_tv=phones is None)


@action(GM)
def hide(request: HttpRequest, seat: Seat) -> str:
    presenting.hide(seat, cleaned(forms.KeyForm(request.POST))["key"])
    return "It is off the TV. The players still have it in their World."


@action(GM)
def turn(request: HttpRequest, seat: Seat) -> None:
    presenting.turn_to(seat, **cleaned(forms.TurnForm(request.POST)))


@action(GM)
def take_back(request: HttpRequest, seat: Seat) -> str:
    if presenting.take_back(seat, valid(forms.ChoiceForm(request.POST)).choice):
        return "Taken back. The page is for the GM only."
    return "It is off the TV, and no longer among what the players were shown."


def _check_page(seat: Seat, note_id: int) -> None:
    get_object_or_404(titled(seat).only("pk"), pk=note_id)


@action(GM)
def look_at(request: HttpRequest, seat: Seat, note_id: int) -> None:
    _check_page(seat, note_id)
    edges = cleaned(forms.ViewForm(request.POST))
    corners = Spot(edges["left"], edges["top"]), Spot(edges["right"], edges["bottom"])
    presenting.look_at(seat, note_id, *corners)


@action(GM)
def ping(request: HttpRequest, seat: Seat, note_id: int) -> None:
    _check_page(seat, note_id)
    presenting.ping(seat, note_id, valid(SpotForm(request.POST)).spot)


@action(GM)
def send_script(request: HttpRequest, seat: Seat, scene_id: int) -> str:
    scene = access.get(seat, Scene, scene_id)
    is_sent = cleaned(SwitchForm(request.POST))["on"]
    presenting.send_script(seat, scene, is_sent)
    if is_sent:
        return "The players in this scene have the text on their phones, except its secrets."
    return "The text is off their phones."
