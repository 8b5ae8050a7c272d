"""Named modifiers and bans that last a roll, a scene, a term, or until they are cleared."""

from rules.clock import DAY, HOUR, duration
from rules.sixten.condition_kinds import (
    ACTION,
    ALL,
    FATES,
    FOLLOW_UPS,
    SAILING,
    TERMS,
    UNTIMED,
    ConditionDefinition,
    ConditionDuration,
    ConditionKind,
)
from rules.sixten.dice import Pool
from rules.sixten.house.entry import HouseEntry
from rules.sixten.moods import Mood
from rules.sixten.skills import Scope
from rules.state import State

__all__ = [
    "ACTION",
    "ALL",
    "DAY",
    "FATES",
    "FOLLOW_UPS",
    "HOUR",
    "SAILING",
    "TERMS",
    "UNTIMED",
    "Condition",
    "ConditionDefinition",
    "ConditionDuration",
    "ConditionKind",
    "HouseCondition",
    "MoodChange",
]


class HouseCondition(HouseEntry, frozen=True, kw_only=True):
    scopes: tuple[Scope, ...] = ()
    dice: Pool = Pool()
    bans: bool = False
    holds: Mood | None = None
    lasts: ConditionDuration = ConditionDuration.ON
    minutes: int = 0  # its usual term

    @property
    def terms(self) -> ConditionDefinition:
        return ConditionDefinition(
            self.name, self.text, self.scopes, self.dice, self.bans, self.holds, self.lasts
        )

    @property
    def usual(self) -> "Condition":
        """As it is gained when nobody names another term."""
        return Condition(ConditionKind.CUSTOM, self.minutes, house=self)


class MoodChange(State, frozen=True):
    """What a herb did to a mood, so that an Emetic can put it back."""

    was: Mood | None
    to: Mood


class Condition(State, frozen=True, omit_defaults=True):
    """`name`, `text`, `scope`, `dice` and `lasts`, where given, take the place of its kind's."""

    kind: ConditionKind
    minutes: int = 0
    dice: Pool | None = None
    name: str = ""
    scope: Scope | None = None
    lasts: ConditionDuration | None = None
    secret: bool = False  # known only to the character's player and the GM
    house: HouseCondition | None = None  # its kind is then CUSTOM
    text: str = ""
    herb: str = ""  # the id of the house herb that brought it
    subject: str = ""  # the tongue of someone who is fluent
    treated: bool = False  # a poison, before its second hour
    recurs: int = 0  # the minutes until it has to be resisted again
    passed: int = 0  # how much of its term has run
    overdue: int | None = None  # minutes since its stage fell due; its term waits meanwhile
    mood: MoodChange | None = None
    next_mood: MoodChange | None = None
    points: int = 0  # what a guard holds, or how many weapons have been thrown

    @property
    def terms(self) -> ConditionDefinition:
        terms = self.house.terms if self.house else TERMS[self.kind]
        if self.treated:
            terms = terms.but(text=f"{terms.text} It is treated: the second hour will cost no HP.")
        return terms.but(
            name=self.name or terms.name,
            text=self.text or terms.text,
            herbal=terms.herbal or bool(self.herb),
            scopes=(self.scope,) if self.scope else terms.scopes,
            dice=self.dice or terms.dice,
            lasts=self.lasts or terms.lasts,
        )

    @property
    def value(self) -> str:
        """What a menu posts for it."""
        return self.house.id if self.house else self.kind.value

    def is_like(self, other: "Condition") -> bool:
        """Whether the two are the same condition, whatever their terms."""
        return self._identity == other._identity

    @property
    def _identity(self) -> tuple[ConditionKind, str]:
        if self.house:
            return self.kind, self.house.id
        return self.kind, self.herb if self.kind is ConditionKind.HOUSE_HERB else self.subject

    def entering(self, mood: Mood) -> "Condition":
        """As it stands once its bearer, who was in this mood, has entered a new scene."""
        entered = self
        if self.terms.lasts is ConditionDuration.NEXT_SCENE:
            entered = entered.but(lasts=ConditionDuration.SCENE, mood=None)
        if self.next_mood:
            was = self.next_mood.was or (self.mood.was if self.mood else mood)
            entered = entered.but(mood=self.next_mood.but(was=was), next_mood=None)
        return entered

    @property
    def term(self) -> str:
        if self.overdue is not None:
            return "due now"
        return duration(self.minutes) or UNTIMED.get(self.terms.lasts, "")

    @property
    def next_roll(self) -> str:
        return duration(self.recurs)

    @property
    def effect(self) -> str:
        terms = self.terms
        rolls = " or ".join(map(str, terms.scopes))
        parts = []
        if terms.dice.as_modifier:
            parts.append(f"{terms.dice.as_modifier} to {rolls} rolls")
        if terms.bans:
            parts.append("No rolls" if terms.scopes == ALL else f"No {rolls} rolls")
        if terms.holds:
            parts.append(f"{terms.holds.label} throughout")
        return ". ".join(parts)
