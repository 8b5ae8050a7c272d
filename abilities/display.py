"""Abilities and reminders as the GM's pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from abilities import reminders
from abilities.game import GameAbilities
from abilities.reminders import Waiting
from characters.models import CharacterSheet
from rules.abilities import BaseAbility, Moment, abilities_of
from scenes.models import Appearance

SHOWN = 4  # cards at a time
ON_A_BUTTON = 14  # characters
AT_ONCE = 200  # reminders that one tap answers


@dataclass(frozen=True)
class AbilityLine:
    ability: BaseAbility
    own: str  # what it does to the GMC
    on_other: str

    @property
    def in_brief(self) -> str:
        """All that it does, if that fits on a button."""
        effect = "" if self.own and self.on_other else self.own or self.on_other
        return effect if len(effect) <= ON_A_BUTTON else ""


@dataclass(frozen=True)
class ReminderCard:
    line: AbilityLine
    gmc: Appearance
    cause: str
    other: int | None  # if they can still be affected
    others: list[Appearance]
    ids: list[int]
    has_fallen: bool  # since a moment other than its fall

    @property
    def needs_a_choice(self) -> bool:
        """A heal that was left waiting must not raise a fallen GMC unless the GM means it to."""
        if self.has_fallen and self.line.own:
            return True
        return bool(self.line.on_other) and self.other is None


@dataclass(frozen=True)
class ReminderList:
    cards: list[ReminderCard]  # the first few
    total: int
    more: int  # reminders that wait behind those cards
    ids: list[int]
    ready: list[int]  # the ids of those that can be applied without a choice


def line(game: GameAbilities, ability: BaseAbility) -> AbilityLine:
    return AbilityLine(
        ability,
        own="; ".join(map(game.in_words, ability.own_effects)),
        on_other="; ".join(map(game.in_words, ability.effects_on_other)),
    )


def lines(game: GameAbilities, sheet: CharacterSheet) -> list[AbilityLine]:
    return [line(game, each) for each in abilities_of(sheet)]


def others(gmc: Appearance, cast: Sequence[Appearance]) -> list[Appearance]:
    """Whom the GMC's abilities could affect."""
    return [each for each in cast if each != gmc and not each.character.sheet.fate]


def reminder_list(game: GameAbilities, scene_id: int, cast: Sequence[Appearance]) -> ReminderList:
    cards = [_card(game, each, cast) for each in reminders.waiting(scene_id, cast)]
    ids = [pk for card in cards for pk in card.ids]
    return ReminderList(
        cards=cards[:SHOWN],
        total=len(ids),
        more=sum(len(card.ids) for card in cards[SHOWN:]),
        ids=ids[:AT_ONCE],
        ready=[pk for card in cards if not card.needs_a_choice for pk in card.ids][:AT_ONCE],
    )


def _card(game: GameAbilities, waiting: Waiting, cast: Sequence[Appearance]) -> ReminderCard:
    within_reach = others(waiting.appearance, cast)
    names = {each.character_id: each.character.name for each in cast}
    is_there = any(each.character_id == waiting.other for each in within_reach)
    is_down = game.is_down(waiting.appearance.character)
    return ReminderCard(
        line=line(game, waiting.ability),
        gmc=waiting.appearance,
        cause=_cause(waiting.ability.moment, names.get(waiting.other or 0, "")),
        other=waiting.other if is_there else None,
        others=within_reach,
        ids=waiting.ids,
        has_fallen=is_down and waiting.ability.moment is not Moment.AT_ZERO,
    )


def _cause(moment: Moment, other: str) -> str:
    by = f" by {other}" if other else ""
    return {
        Moment.ROUND_START: "starts the round",
        Moment.ON_WOUNDING: f"has wounded {other or 'someone'}",
        Moment.ON_BEING_WOUNDED: f"is wounded{by}",
        Moment.AT_ZERO: f"is brought down{by}",
        Moment.AT_WILL: "at will",
    }[moment]
