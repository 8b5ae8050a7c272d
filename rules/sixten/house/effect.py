"""What a house Gift, a house herb or a GMC's ability does, as the GM wrote it down."""

from rules.sixten.conditions import Condition
from rules.sixten.dice import Pool
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State


class EffectKind(LabelledEnum):
    POINTS = "points"  # `number` of `threshold`, or with a `die` that many dice of it
    HALVE = "halve"
    RESTORE = "restore"
    MOOD = "mood"
    NEXT_MOOD = "next_mood"
    CONDITION = "condition"
    END_CONDITION = "end_condition"
    NEXT_ROLL = "next_roll"  # `dice` on a PC's very next roll


class HouseEffect(State, frozen=True, omit_defaults=True):
    """Each kind reads only its own fields. `applying.effects_of` turns it into an `Effect`."""

    kind: EffectKind
    threshold: Threshold = Threshold.HP
    number: int = 0  # a loss is negative
    die: int = 0
    mood: Mood = Mood.BOLD
    condition: Condition | None = None
    dice: Pool = Pool()
    on_other: bool = False  # on the target of the roll or the blow, and not on its user
