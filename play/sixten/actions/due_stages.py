"""The GM's ways on from a stage that has fallen due, and a PC's load."""

from typing import assert_never

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.dice import dice_for
from characters.events import Removed
from characters.models import Character
from characters.sixten.actions import on_pc
from play.sixten import clock_events, events
from play.sixten.actions.effects import affect
from play.sixten.models import SkillRoll
from play.sixten.stored import EffectBundle, RollDraft
from rules.errors import RuleError
from rules.sixten import condition_stages, overload, passing_time, terms
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.effects import TreatPoison
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
from rules.state import LabelledEnum


class Way(LabelledEnum):
    CALL = "call"
    STAGE = "stage"
    RESISTED = "resisted"
    TREATED = "treated"
    HELD_OUT = "held_out"
    END = "end"


def saving_task(sheet: Sheet, condition: Condition) -> Task | None:
    """The roll against it, if there is one and this is a PC who is trained for it."""
    task = next((each for each in catalog.TASKS.values() if each.against is condition.kind), None)
    if not (task and isinstance(sheet, Pc)):
        return None
    is_trained = any(field is None or sheet.owns(skill, field) for skill, field in task.ways)
    return task if is_trained else None


def settle(seat: Seat, character: Character, condition: Condition, way: Way, place: int) -> None:
    """The condition is named whole, so a second tap cannot settle the stage after it."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        sheet = character.sixten
        if condition not in terms.due(sheet):
            raise Stale("That has gone on already.")
        kind = condition.kind
        secret = condition.secret or character.is_gmc
        match way:
            case Way.CALL:
                _call(transaction, character, condition)
            case Way.STAGE | Way.RESISTED:
                if way is Way.RESISTED and kind not in condition_stages.RESISTED:
                    raise RuleError(f"“{kind.label}” cannot be resisted.")
                with dice_for(transaction, character) as dice:
                    if way is Way.STAGE:
                        effects = condition_stages.next_stage(kind, place, sheet, dice)
                    else:
                        effects = condition_stages.resisted(kind, sheet, dice)
                bundle = EffectBundle(kind.label, effects, secret=condition.secret)
                affect(transaction, character, bundle)
            case Way.TREATED:
                if kind is not ConditionKind.CRAMPING:
                    raise RuleError("Only a poison’s second hour can be treated from here.")
                bundle = EffectBundle("Treatment", (TreatPoison(),), secret=condition.secret)
                affect(transaction, character, bundle)
            case Way.HELD_OUT:
                transaction.update(character, sheet=passing_time.held_out(sheet, condition))
                transaction.log(clock_events.HeldOut(character.pk, kind), secret)
            case Way.END:
                transaction.update(character, sheet=sheet.without(lambda each: each == condition))
                transaction.log(Removed(character.pk, condition.terms.name), secret)
            case _:
                assert_never(way)
        _wake(transaction, transaction.fresh(character))


def _wake(transaction: CampaignTransaction, character: Character) -> None:
    sheet, regained = passing_time.woken(character.sixten)
    transaction.update(character, sheet=sheet)
    if regained:
        transaction.log(clock_events.SleptOn(character.pk, tuple(regained)), secret=True)


def _call(transaction: CampaignTransaction, character: Character, condition: Condition) -> None:
    task = saving_task(character.sixten, condition)
    if task is None:
        raise RuleError(f"{character} has no roll against that.")
    if SkillRoll.objects.filter(character=character, task=task.key, reading__isnull=True).exists():
        raise Stale(f"{character} has been called on already.")
    secret = condition.secret
    transaction.log(events.RollCalled((character.pk,), task.key, None), secret)
    transaction.create(
        SkillRoll(character=character, task=task.key, secret=secret, called=True, draft=RollDraft())
    )


def set_load(seat: Seat, character: Character, pounds: int) -> None:
    with on_pc(seat, character) as (transaction, character, sheet):
        transaction.update(character, sheet=overload.with_load(sheet, pounds))
        if transaction.changes:
            transaction.log(clock_events.LoadSet(character.pk, pounds))
