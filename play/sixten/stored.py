"""What the rows of rolls and pending effects hold."""

from rules.sixten.dice import Roll
from rules.sixten.effects import Effect
from rules.sixten.herbs import Herb
from rules.sixten.tasks.results import RollChoices
from rules.state import State


class RollDraft(State, frozen=True):
    """Choices in the making, which hold only for the faces that they were made from."""

    roll: Roll | None = None
    shape: RollChoices = RollChoices()


class EffectBundle(State, frozen=True):
    """Effects, or a dose of a herb, whose effects are found only when it is taken."""

    cause: str
    effects: tuple[Effect, ...] = ()
    herb: Herb | None = None
    secret: bool = False
