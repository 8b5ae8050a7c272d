"""What a GMC can do that no rule covers, in either game."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from rules.errors import RuleError
from rules.state import LabelledEnum, State

MAX_ABILITIES = 12  # of one GMC
MAX_NAME = 60
MAX_TEXT = 600
MAX_EFFECTS = 6


class Moment(LabelledEnum):
    ROUND_START = "round_start"
    ON_WOUNDING = "on_wounding"
    ON_BEING_WOUNDED = "on_being_wounded"
    AT_ZERO = "at_zero"
    AT_WILL = "at_will"

    @property
    def label(self) -> str:
        return super().label.capitalize()


class BaseAbility(State, frozen=True, kw_only=True):
    """Each game has `effects` of its own kind, and each of those says if it is `on_other`."""

    name: str
    text: str = ""
    moment: Moment = Moment.AT_WILL
    stops: bool = False  # play waits for the GM at that moment
    effects: tuple[Any, ...] = ()

    @property
    def own_effects(self) -> tuple[Any, ...]:
        return tuple(each for each in self.effects if not each.on_other)

    @property
    def effects_on_other(self) -> tuple[Any, ...]:
        return tuple(each for each in self.effects if each.on_other)

    def has_nothing_to_heal(self, sheet: Any) -> bool:
        """Whether all that it does is heal its GMC, who has lost none of that."""
        return False


A = TypeVar("A", bound=BaseAbility)


def abilities_of(sheet: object) -> Sequence[BaseAbility]:
    """Of any game's sheet. A PC has none."""
    return getattr(sheet, "abilities", ())


def named(abilities: Iterable[A], name: str) -> A | None:
    return next((each for each in abilities if each.name.casefold() == name.casefold()), None)


def check(ability: BaseAbility) -> None:
    """All but what its effects do, which is for its game to check."""
    if not ability.name.strip():
        raise RuleError("An ability needs a name.", "name")
    check_words(ability.name, MAX_NAME, "name")
    check_words(ability.text, MAX_TEXT, "text")
    if len(ability.effects) > MAX_EFFECTS:
        raise RuleError(f"An ability has at most {MAX_EFFECTS} effects.")
    if ability.stops and ability.moment is Moment.AT_WILL:
        raise RuleError("An ability that is used at will has no moment to stop play at.", "stops")


def check_words(words: str, most: int, field: str) -> None:
    if len(words) > most:
        length = f"{len(words):,} characters long, and the limit is {most}"
        raise RuleError(f"The {field} is {length}.", field)
    if re.search("[\x00-\x1f\ud800-\udfff\ufdd0-\ufdef]", words):
        raise RuleError(f"The {field} holds a character that cannot be shown.", field)


def check_together(abilities: Sequence[BaseAbility]) -> None:
    if len(abilities) > MAX_ABILITIES:
        raise RuleError(f"A GMC has at most {MAX_ABILITIES} abilities.")
    for place, ability in enumerate(abilities):
        if earlier := named(abilities[:place], ability.name):
            raise RuleError(f"Two abilities cannot both be called {earlier.name}.", "name")


def replaced(abilities: Sequence[A], old: A | None, new: A | None) -> tuple[A, ...]:
    """With no `old` the new one is added, and with no `new` the old one is removed."""
    places = [new if each == old else each for each in abilities] if old else [*abilities, new]
    changed = tuple(each for each in places if each is not None)
    check_together(changed)
    return changed


class Cue(State, frozen=True):
    """An ability whose moment has come. `other` is whom the GMC wounded, or who wounded it."""

    gmc: int
    ability: BaseAbility
    other: int | None = None


def cues_at(moment: Moment, gmc: int, sheet: object, other: int | None = None) -> list[Cue]:
    return [Cue(gmc, each, other) for each in abilities_of(sheet) if each.moment is moment]


def cues_at_round_start(gmc: int, sheet: object) -> list[Cue]:
    """Healing is not saved up through the rounds in which a GMC is unhurt."""
    cues = cues_at(Moment.ROUND_START, gmc, sheet)
    return [cue for cue in cues if not cue.ability.has_nothing_to_heal(sheet)]


def cues_of_victim(victim: int, sheet: object, falls: bool, by: int | None) -> list[Cue]:
    """A wound that brings the victim to zero is a wound too."""
    wounded = cues_at(Moment.ON_BEING_WOUNDED, victim, sheet, by)
    return wounded + cues_at(Moment.AT_ZERO, victim, sheet, by) if falls else wounded


def any_stops(cues: Iterable[Cue]) -> bool:
    return any(cue.ability.stops for cue in cues)
