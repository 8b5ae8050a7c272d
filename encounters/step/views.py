"""The buttons of a Step combat."""

from functools import partial
from typing import assert_never

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, valid
from characters.access import played_by
from characters.models import Character
from characters.public_ids import with_true_ids
from characters.step.house_tables import tables_of
from encounters.forms import lineup
from encounters.step import actions, combat_store, forms
from encounters.step.models import StepCombat
from rules.step import wounds
from rules.step.combat import turns
from rules.step.combat.events import ActionKind
from rules.step.combat.state import CombatantState, CombatSnapshot
from scenes.models import Scene


@action(GM)
def start(request: HttpRequest, seat: Seat, scene_id: int) -> None:
    scene = access.get(seat, Scene, scene_id)
    if "grouping" in request.POST:
        settings = valid(forms.SettingsForm(request.POST)).settings
    else:
        settings = combat_store.usual_settings(seat.campaign)
    ambush = valid(forms.AmbushForm(request.POST)).sprung
    actions.start(seat, scene, settings, ambush, lineup(request.POST))


@action(PEOPLE)
def declare(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    form = valid(forms.DeclareForm(with_true_ids(seat, request.POST)))
    actions.declare(seat, combat, character, form.cleaned_data["seen"], form.declaration)


@action(PEOPLE)
def act(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    form = valid(forms.ActForm(tables_of(seat.campaign), with_true_ids(seat, request.POST)))
    values = form.cleaned_data
    deed = partial(_after_action, form, character.pk)
    actions.act(seat, combat, character, values["seen"], deed, last=values["last"])


def _after_action(form: forms.ActForm, who: int, fight: CombatSnapshot) -> CombatSnapshot:
    values = form.cleaned_data
    kind: ActionKind | None = values["deed"] or None
    target = values["target"] or 0
    match kind:
        case ActionKind.ATTACK:
            return turns.attack(fight, who, target, values["weapon"], form.modifiers)
        case ActionKind.AIM:
            return turns.aim(fight, who, target, values["weapon"])
        case ActionKind.MOVE:
            yards = values["yards"] or values["far"] or wounds.move(fight[who].sheet, fight.tables)
            return turns.move(fight, who, yards, form.modifiers)
        case ActionKind.DODGE:
            return turns.dodge(fight, who)
        case ActionKind.LOAD:
            return turns.load(fight, who, values["weapon"])
        case ActionKind.OTHER:
            return turns.attempt(fight, who, values["text"], form.task if values["trait"] else None)
        case None:
            return turns.end_turn(fight, who)
        case _:
            assert_never(kind)


@action(PEOPLE)
def defend(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    values = cleaned(forms.DefendForm(request.POST))
    actions.defend(seat, combat, character, values["seen"], values["defence"])


@action(PEOPLE)
def roll(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    form = valid(forms.FacesForm(request.POST))
    actions.roll(seat, combat, character, form.cleaned_data["seen"], form.real_faces)


@action(PEOPLE)
def run_on(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    values = cleaned(forms.RunOnForm(request.POST))
    actions.run_on(seat, combat, character, values["seen"], values["further"])


@action(GM)
def stray(request: HttpRequest, seat: Seat, clash_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    values = cleaned(forms.StrayForm(request.POST))
    actions.stray(seat, combat, access.get(seat, Character, values["target"]), values["seen"])


@action(GM)
def pair(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    values = cleaned(forms.PairingForm(request.POST))
    actions.pair(seat, combat, character, values["attribute"], values["trait"], values["lasting"])


@action(GM)
def push(request: HttpRequest, seat: Seat, clash_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    values = cleaned(forms.PushForm(request.POST))
    actions.push(seat, combat, values["seen"], values["how"])


@action(GM)
def configure(request: HttpRequest, seat: Seat, clash_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    actions.configure(seat, combat, valid(forms.SettingsForm(request.POST)).settings)


@action(GM)
def expose(request: HttpRequest, seat: Seat, clash_id: int, character_id: int) -> None:
    combat = access.get(seat, StepCombat, clash_id)
    character = played_by(seat, character_id)
    held = combat.combat.stances.get(character.pk, CombatantState()).cover
    tables = forms.with_cover(tables_of(seat.campaign), held)
    form = valid(forms.ExposeForm(tables, request.POST))
    actions.expose(seat, combat, character, form.cleaned_data["unaware"], form.modifiers)


@action(GM)
def break_aim(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.rule_aim_lost(seat, access.get(seat, Character, character_id))
