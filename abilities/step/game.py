"""The effects of abilities in the Step rules."""

from collections.abc import Sequence
from typing import assert_never

from django.http import QueryDict

from abilities.game import GameAbilities
from abilities.step.forms import EffectRows
from campaigns.history.transaction import CampaignTransaction
from characters.events import Removed
from characters.models import Character
from characters.step.events import Added
from play.step import actions
from rules.abilities import BaseAbility
from rules.step import ability_effects
from rules.step.abilities import StepAbility, StepEffect
from rules.step.abilities import StepEffectKind as Kind
from rules.step.ability_effects import SOURCES, TESTS
from rules.step.tables import find
from rules.step.tasks import StepTask


class StepAbilities(GameAbilities):
    ability_type = StepAbility

    def is_down(self, character: Character) -> bool:
        return character.step.helpless

    def check_effect(self, effect: StepEffect) -> None:
        ability_effects.check(effect)

    def in_words(self, effect: StepEffect) -> str:
        return ability_effects.in_words(effect)

    def write_effect(self, effect: StepEffect) -> str:
        return ability_effects.written(effect)

    def read_effect(self, text: str, had: Sequence[BaseAbility]) -> StepEffect:
        return ability_effects.read(text)

    def effect_rows(self, data: QueryDict | None, initial: Sequence[StepEffect]) -> EffectRows:
        return EffectRows(data, initial)

    def apply(
        self, transaction: CampaignTransaction, character: Character, effects: Sequence[StepEffect]
    ) -> bool:
        happened = [_apply(transaction, transaction.fresh(character), each) for each in effects]
        return any(happened)


def _apply(transaction: CampaignTransaction, character: Character, effect: StepEffect) -> bool:
    if not ability_effects.can_touch(character.step, effect):
        return False
    match effect.kind:
        case Kind.HEAL | Kind.WOUND:
            return _change_wounds(transaction, character, effect)
        case Kind.CONDITION | Kind.END_CONDITION:
            return _change_conditions(transaction, character, effect)
        case Kind.DAMAGE | Kind.DAMAGE_STEP | Kind.FIRE:
            actions.inflict(
                transaction, character, SOURCES[effect.kind], effect.number, effect.harm
            )
        case Kind.HORROR | Kind.PAIN:
            test = StepTask(TESTS[effect.kind], difficulty=effect.number)
            actions.call_for(transaction, [character], test)
        case _:
            assert_never(effect.kind)
    return True


def _change_wounds(
    transaction: CampaignTransaction, character: Character, effect: StepEffect
) -> bool:
    level = ability_effects.wounds_after(character.step, effect)
    if level == character.step.wounds:
        return False
    actions.change_wounds(transaction, character, level)
    return True


def _change_conditions(
    transaction: CampaignTransaction, character: Character, effect: StepEffect
) -> bool:
    before = character.step
    after = ability_effects.with_conditions(before, effect)
    if after == before:
        return False
    transaction.update(character, sheet=after)
    had = find(before.conditions, effect.name)
    if had and effect.kind is Kind.END_CONDITION:
        transaction.log(Removed(character.pk, had.name), character.is_gmc or bool(had.secret))
    else:
        transaction.log(Added(character.pk, effect.name), secret=character.is_gmc)
    return True
