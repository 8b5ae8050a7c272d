from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.history.transaction import write
from campaigns.models import Campaign, Seat
from campaigns.web.responses import action, cleaned, valid
from characters.access import played_by
from characters.models import Character
from characters.step.house_tables import tables_of
from encounters.step import actions, forms
from encounters.step.models import StepCombat
from rules.step import wounds
from rules.step.combat import turns
from rules.step.combat.events import ActionKind
from rules.step.combat.state import CombatSnapshot, Settings
from scenes.models import Scene


def usual_settings(campaign: Campaign) -> Settings:
    """Those of its last combat."""
    last = StepCombat.objects.filter(encounter__scene__campaign=campaign).order_by("pk").last()
    return last.combat.settings if last else Settings()


@action(GM)
def start(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene, given = access.get(seat, Scene, scene_id), "grouping" in request.POST
    settings = (
        valid(forms.SettingsForm(request.POST)).settings if given else usual_settings(seat.campaign)
    )
    actions.start(seat, scene, settings, valid(forms.AmbushForm(request.POST)).sprung)


def _own(seat: Seat, clash_id: int, character_id: int) -> tuple[Seat, StepCombat, Character]:
    return seat, access.get(seat, StepCombat, clash_id), played_by(seat, character_id)


@action(PEOPLE)
def declare(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    own, form = _own(seat, clash_id, character_id), valid(forms.DeclareForm(request.POST))
    actions.declare(*own, form.cleaned_data["seen"], form.declaration)


@action(PEOPLE)
def act(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    own, who = _own(seat, clash_id, character_id), character_id
    form = valid(forms.ActForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    target, weapon = values["target"] or 0, values["weapon"]

    def deed(fight: CombatSnapshot) -> CombatSnapshot:
        match values["deed"]:
            case ActionKind.ATTACK:
                return turns.attack(fight, who, target, weapon, form.modifiers)
            case ActionKind.AIM:
                return turns.aim(fight, who, target, weapon)
            case ActionKind.MOVE:
                yards = (
                    values["yards"] or values["far"] or wounds.move(fight[who].sheet, fight.tables)
                )
                return turns.move(fight, who, yards, form.modifiers)
            case ActionKind.DODGE:
                return turns.dodge(fight, who)
            case ActionKind.LOAD:
                return turns.load(fight, who, weapon)
            case ActionKind.OTHER:
                return turns.attempt(
                    fight, who, values["text"], form.task if values["trait"] else None
                )
        return turns.end_turn(fight, who)

    actions.act(*own, values["seen"], deed, values["last"])


@action(PEOPLE)
def defend(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    actions.defend(*_own(seat, clash_id, character_id), **cleaned(forms.DefendForm(request.POST)))


@action(PEOPLE)
def roll(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    own, form = _own(seat, clash_id, character_id), valid(forms.FacesForm(request.POST))
    actions.roll(*own, form.cleaned_data["seen"], form.real_faces)


@action(GM)
def push(request: HttpRequest, seat: Seat, clash_id: int) -> None:
    actions.push(
        seat, access.get(seat, StepCombat, clash_id), **cleaned(forms.PushForm(request.POST))
    )


@action(GM)
def configure(request: HttpRequest, seat: Seat, clash_id: int) -> None:
    clash = access.get(seat, StepCombat, clash_id)
    actions.configure(seat, clash, valid(forms.SettingsForm(request.POST)).settings)


@action(GM)
def expose(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    own = _own(seat, clash_id, character_id)
    form = valid(forms.ExposeForm(tables_of(seat.campaign), request.POST))
    actions.expose(*own, form.cleaned_data["unaware"], form.modifiers)


@action(GM)
def break_aim(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    with write(seat) as transaction:
        actions.break_aim(transaction, character)
