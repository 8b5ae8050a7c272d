from typing import NamedTuple, Self

from rules.sixten.skills import Skill
from rules.state import LabelledEnum, State

MAX_THRESHOLD = 40


class Threshold(LabelledEnum):
    HP = "hp"
    SKEP = "skep"
    EQ = "eq"

    @property
    def label(self) -> str:
        return _DEFINITIONS[self].label

    @property
    def short(self) -> str:
        return _DEFINITIONS[self].short

    @property
    def skill(self) -> Skill:
        """A new PC has five times this Skill's Stat, plus the Skill."""
        return _DEFINITIONS[self].skill


class _Definition(NamedTuple):
    label: str
    short: str
    skill: Skill


_DEFINITIONS = {
    Threshold.HP: _Definition("Hit Points", "HP", Skill.BATTLE),
    Threshold.SKEP: _Definition("Skepticism", "Skep", Skill.REASON),
    Threshold.EQ: _Definition("Equilibrium", "Eq", Skill.PERSUASION),
}


class Health(LabelledEnum):
    """How full a threshold is, roughly."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DOWN = "down"

    def word(self, threshold: Threshold) -> str:
        return _WORDS[threshold][list(Health).index(self)]


_WORDS = {
    Threshold.HP: ("Unhurt", "Hurt", "Badly hurt", "Down"),
    Threshold.SKEP: ("Certain", "Doubting", "Wavering", "Won over"),
    Threshold.EQ: ("Composed", "Rattled", "Distraught", "Overwhelmed"),
}


class Track(State, frozen=True):
    now: int
    most: int

    def plus(self, amount: int) -> Self:
        return self.but(now=max(0, min(self.most, self.now + amount)))

    def resized(self, most: int) -> Self:
        """A new maximum. Points gained are had at once."""
        return self.but(most=most).plus(max(0, most - self.most))

    @property
    def health(self) -> Health:
        if self.now == 0:
            return Health.DOWN
        if self.now == self.most:
            return Health.UNHURT
        return Health.BADLY_HURT if self.now * 3 <= self.most else Health.HURT
