"""The effects of abilities in System 6-10."""

from collections.abc import Sequence

from django.http import QueryDict

from abilities.game import SUBJECTS, GameAbilities
from campaigns.history.transaction import CampaignTransaction
from characters.abilities import remind
from characters.dice import dice_for
from characters.models import Character
from characters.sixten.effect_forms import EffectRows
from characters.sixten.events import EffectsApplied
from characters.sixten.rulebook import rulebook_of
from rules.abilities import BaseAbility
from rules.sixten import ability_effects, ability_moments
from rules.sixten.abilities import Ability
from rules.sixten.house import applying
from rules.sixten.house.copies import with_removed
from rules.sixten.house.effect import EffectKind, HouseEffect
from scenes.sixten.presence import Presence

SOURCE = "The GM’s ruling"  # of dice on a player's roll, where the ability's name would be a leak


class SixTenAbilities(GameAbilities):
    ability_type = Ability

    def is_down(self, character: Character) -> bool:
        return character.sixten.helpless

    def check_effect(self, effect: HouseEffect) -> None:
        ability_effects.check(effect)

    def in_words(self, effect: HouseEffect) -> str:
        return applying.in_words(effect)

    def write_effect(self, effect: HouseEffect) -> str:
        return ability_effects.written(effect)

    def read_effect(self, text: str, had: Sequence[BaseAbility]) -> HouseEffect:
        house = rulebook_of(self.campaign).house
        return ability_effects.read(text, with_removed(house, tuple(had)) if had else house)

    def effect_rows(self, data: QueryDict | None, initial: Sequence[HouseEffect]) -> EffectRows:
        return EffectRows(data, rulebook_of(self.campaign).house, initial, SUBJECTS)

    def apply(
        self, transaction: CampaignTransaction, character: Character, effects: Sequence[HouseEffect]
    ) -> bool:
        here = Presence(transaction, character)
        character = here.character
        before = here.subject
        if before.sheet.fate:
            return False
        if character.is_gmc:
            effects = [each for each in effects if each.kind is not EffectKind.NEXT_ROLL]
        with dice_for(transaction, character) as dice:
            rolled = applying.effects_of(effects, SOURCE, dice)
        after = ability_effects.applied(before, rolled)
        if after.sheet == before.sheet:
            return False
        here.save(after)
        event = EffectsApplied.of(character, "", rolled, before.sheet)
        transaction.log(event, secret=character.is_gmc)
        remind(transaction, ability_moments.of_change(character.pk, before.sheet, after.sheet))
        return True
