"""What abilities need of a game, which is all that concerns their effects."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from django.http import Http404, QueryDict

from campaigns import games
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign
from characters.models import Character
from rules import abilities, ability_cell
from rules.abilities import BaseAbility
from rules.errors import RuleError

SUBJECTS = ("The GMC", "The other")  # whom an effect is for, in the editor


class EffectRows(Protocol):
    def is_valid(self) -> bool: ...

    @property
    def effects(self) -> tuple[Any, ...]: ...


class GameAbilities(ABC):
    """Made for one campaign, so that it can hold that campaign's house rules."""

    ability_type: ClassVar[type[BaseAbility]]

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def is_down(self, character: Character) -> bool: ...

    @abstractmethod
    def check_effect(self, effect: Any) -> None: ...

    @abstractmethod
    def in_words(self, effect: Any) -> str: ...

    @abstractmethod
    def write_effect(self, effect: Any) -> str:
        """For a spreadsheet."""

    @abstractmethod
    def read_effect(self, text: str, had: Sequence[BaseAbility]) -> Any:
        """It may name whatever the GMC's abilities `had`, even if the house rules have lost it."""

    @abstractmethod
    def effect_rows(self, data: QueryDict | None, initial: Sequence[Any]) -> EffectRows:
        """The part of the editor that `abilities/<game>/edit.html` shows."""

    @abstractmethod
    def apply(
        self, transaction: CampaignTransaction, character: Character, effects: Sequence[Any]
    ) -> bool:
        """Logs what the table would see anyway, with no cause. Says whether anything happened."""

    def check_one(self, ability: BaseAbility) -> None:
        abilities.check(ability)
        for effect in ability.effects:
            self.check_effect(effect)

    def check(self, own: Sequence[BaseAbility]) -> None:
        """All of one GMC's abilities, wherever they come from."""
        abilities.check_together(own)
        for ability in own:
            try:
                self.check_one(ability)
            except RuleError as error:
                raise RuleError(f"{ability_cell.quoted(ability.name)}: {error}") from None

    def cell(self, own: Sequence[BaseAbility]) -> str:
        return "\n".join(ability_cell.written(each, self.write_effect) for each in own)

    def read_cell(self, cell: str, had: Sequence[BaseAbility]) -> tuple[BaseAbility, ...]:
        own = ability_cell.read(cell, self.ability_type, lambda text: self.read_effect(text, had))
        self.check(own)
        return own


def abilities_in(campaign: Campaign) -> GameAbilities:
    part = games.of(campaign).abilities
    if part is None:
        raise Http404("GMCs have no abilities in this game.")
    return part(campaign)
