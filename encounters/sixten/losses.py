"""What a round has cost one fighter."""

from collections import Counter
from collections.abc import Iterable

from rules.sixten.fight.outcomes import Beat
from rules.sixten.thresholds import Threshold
from rules.wording import listed


def losses(beats: Iterable[Beat], fighter: int) -> str:
    """Such as "5 HP and 2 Eq". Healing is not set against them."""
    lost: Counter[Threshold] = Counter()
    for beat in beats:
        for outcome in beat.outcomes:
            for shift in outcome.shifts:
                if shift.fighter == fighter:
                    lost[shift.threshold] += max(0, shift.before - shift.after)
    return listed(f"{lost[each]} {each.short}" for each in Threshold if lost[each])
