"""What the rows of rolls and pending effects hold."""

from rules.sixten.dice import Roll
from rules.sixten.effects import Effect
from rules.sixten.herbs import AnyHerb, looks_like
from rules.sixten.tasks.results import RollChoices
from rules.state import LabelledEnum, State


class RollDraft(State, frozen=True):
    """Choices in the making, which hold only for the faces that they were made from."""

    roll: Roll | None = None
    shape: RollChoices = RollChoices()


class SlipStage(LabelledEnum):
    """How far a herb has got that is slipped to someone unawares."""

    MEANT = "meant"
    SERVED = "served"
    NOTICED = "noticed"
    TAKEN = "taken"
    LEFT = "left"

    @property
    def ways_on(self) -> tuple["SlipStage", ...]:
        return {
            SlipStage.MEANT: (SlipStage.SERVED, SlipStage.TAKEN, SlipStage.LEFT),
            SlipStage.SERVED: (SlipStage.NOTICED, SlipStage.TAKEN),
            SlipStage.NOTICED: (SlipStage.LEFT, SlipStage.TAKEN),
        }.get(self, ())


class EffectBundle(State, frozen=True):
    """Effects, or a dose of a herb, whose effects are found only when it is taken."""

    cause: str
    effects: tuple[Effect, ...] = ()
    herb: AnyHerb | None = None
    secret: bool = False
    given: bool = False  # the dose comes from someone else
    mistaken: bool = False  # its owner took it for a Strong Intoxicant
    disguised: bool = False  # and whoever is offered it does
    slip: SlipStage | None = None

    @property
    def seeming_herb(self) -> AnyHerb | None:
        return looks_like(self.herb) if self.herb and self.disguised else self.herb
