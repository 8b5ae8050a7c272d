from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.access import GM
from campaigns.forms import OnceForm, SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, dialog
from characters.models import Character
from rules.wording import listed
from scenes import forms
from scenes.actions import casting, extras, masks, planning, playing
from scenes.models import Appearance, GameSession, Scene
from scenes.views.decorators import plan_action


@action(GM)
def add_scene(request: HttpRequest, seat: Seat) -> None:
    values = cleaned(forms.NewSceneForm(request.POST))
    session = access.get(seat, GameSession, values["session"]) if values["session"] else None
    planning.add_scene(seat, values["title"], session)


@action(GM)
def rename_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    planning.rewrite(seat, scene, cleaned(forms.TitleForm(request.POST))["title"], {})


@plan_action
def move_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    values = cleaned(forms.MoveForm(request.POST))
    to: Scene | GameSession
    if values["before"]:
        to = access.get(seat, Scene, values["before"])
    else:
        to = access.get(seat, GameSession, values["session"] or scene.session_id)
    planning.move_scene(seat, scene, to)


@plan_action
def skip_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    planning.skip_scene(seat, scene, cleaned(SwitchForm(request.POST))["on"])


@plan_action
def duplicate_scene(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse | None:
    scene = access.get(seat, Scene, scene_id)
    copy = planning.duplicate_scene(seat, scene, cleaned(OnceForm(request.POST))["key"])
    if "open_it" in request.POST:
        return HttpResponse(headers={"HX-Redirect": copy.get_absolute_url()})
    return None


@plan_action
def delete_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    planning.delete_scene(seat, access.get(seat, Scene, scene_id))


@plan_action
def restore_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    planning.restore_scene(seat, access.get(seat, Scene, scene_id, deleted_too=True))


@plan_action
def restore_character(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id, deleted_too=True)
    casting.restore_character(seat, character)


@plan_action
def start_scene(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse | None:
    scene = access.get(seat, Scene, scene_id)
    try:
        playing.start_scene(seat, scene, forms.going(request.POST))
    except playing.BusyElsewhere as elsewhere:
        context = {"campaign_id": seat.campaign_id, "scene": scene, "elsewhere": elsewhere}
        return dialog(request, "scenes/elsewhere.html", context)
    return None


@plan_action
def improvise(request: HttpRequest, seat: Seat) -> None:
    key = cleaned(OnceForm(request.POST))["key"]
    playing.improvise(seat, forms.going(request.POST), key)


@action(GM)
def watch_scene(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    playing.watch_scene(seat, access.get(seat, Scene, scene_id))


@plan_action
def add_to_cast(request: HttpRequest, seat: Seat, scene_id: int) -> str | None:
    scene = access.get(seat, Scene, scene_id)
    values = cleaned(forms.CastForm(request.POST))
    character = access.get(seat, Character, values.pop("character"))
    casting.add_to_cast(seat, scene, character, casting.Entrance(**values))
    disguised = Appearance.objects.filter(scene=scene, character=character, alias__gt="").first()
    if disguised and not values["alias"]:
        return f"{character} is in disguise, and goes as “{disguised.alias}” here too."
    return None


@plan_action
def remove_from_cast(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    casting.remove_from_cast(seat, access.get(seat, Appearance, appearance_id))


@action(GM)
def mask(request: HttpRequest, seat: Seat, appearance_id: int) -> str | None:
    appearance = access.get(seat, Appearance, appearance_id)
    values = cleaned(forms.MaskForm(request.POST))
    masks.mask(seat, appearance, **values)
    alias = values["alias"] or appearance.alias
    others = masks.other_scenes_under(appearance, alias) if alias else []
    if values["alias"] == appearance.alias or not others:
        return None
    where = listed(f"“{each}”" for each in others) if len(others) <= 3 else f"{len(others)} scenes"
    how = "also" if values["alias"] else "still"
    return f"{appearance.character} {how} goes as “{alias}” in {where}."


@action(GM)
def reveal(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    masks.reveal(seat, appearance, name="name" in request.POST)


@action(GM)
def take_side(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    casting.take_side(seat, appearance, **cleaned(forms.SideForm(request.POST)))


@plan_action
def add_extras(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    values = cleaned(forms.ExtrasForm(request.POST))
    like = values["like"]
    wanted = extras.ExtrasRequest(
        number=values["number"],
        name=values["name"],
        like=access.get(seat, Character, int(like)) if like.isdecimal() else like,
        entrance=casting.Entrance(hidden=values["hidden"], side=values["side"]),
    )
    extras.add(seat, scene, wanted, values["key"])
