"""The outcomes whose words depend on their numbers: blows, collisions, healing and travel."""

from collections.abc import Iterator
from typing import assert_never

from encounters.moments import Reason
from encounters.sixten.phrases import GAITS, VERBS
from rules.sixten.fight.heights import FOOT
from rules.sixten.fight.outcomes import (
    ActOutcome,
    Blow,
    CollisionCost,
    CollisionRuling,
    Leg,
)
from rules.sixten.fight.uses import Use
from rules.sixten.sheet import BARE_HANDS
from rules.sixten.thresholds import Threshold
from rules.wording import yards


def healed(outcome: ActOutcome) -> str:
    """What reached the patient's sheet."""
    moved = {each.threshold: each.after - each.before for each in outcome.shifts}
    gained = f"{moved[Threshold.HP]} HP" if Threshold.HP in moved else "no HP is missing"
    if Threshold.EQ not in moved:
        return gained
    return f"{gained}, for 1 Eq" if Threshold.HP in moved else f"{gained}, but it costs 1 Eq"


def shed(outcome: ActOutcome) -> str:
    if outcome.sheds_armor:
        return "a piece of armor sinks"
    return "the weapon drops" if outcome.weapon else ""


def length(inches: int) -> str:
    if inches % FOOT:
        return "1 inch" if inches == 1 else f"{inches} inches"
    return yards(inches // FOOT)


def blow_told(
    outcome: ActOutcome, blow: Blow, target: str, why: list[str]
) -> tuple[str, list[str]]:
    use = outcome.act.use
    threshold = outcome.act.use.threshold
    if threshold and threshold is not Threshold.HP:
        if blow.damage:
            return f"{VERBS[use]} {target} for {blow.damage} {threshold.short}", why
        return f"gets nowhere with {target}", why
    why = [*why, loved_blow(outcome)]
    if blow.damage:
        return f"{VERBS.get(use, 'hits')} {target} for {blow.damage}", why
    if blow.warded:
        return f"is dodged by {target}", why
    return f"hits only the armor of {target}", why


def loved_blow(outcome: ActOutcome) -> str:
    is_bodily = outcome.act.use.threshold is Threshold.HP
    cuts_deeper = any(shift.threshold is not Threshold.HP for shift in outcome.shifts)
    return "a loved one’s blow" if is_bodily and cuts_deeper else ""


def blow_parts(use: Use, blow: Blow, disguised: bool) -> Iterator[Reason]:
    """Hate would give a disguised attacker away, so its bonus is then shown without a reason."""
    yield Reason(str(blow.d6), "on the d6", die="d6")
    if blow.capped:
        yield Reason(str(BARE_HANDS), f"at most {'with that' if use is Use.HURL else 'unarmed'}")
    if blow.hate:
        yield Reason(f"+{blow.hate}", "" if disguised else "for Hate")
    if blow.cruel_eye:
        yield Reason(f"+{blow.cruel_eye}", "for Cruel Eye")
    if blow.love:
        yield Reason(f"+{blow.love}", "for Love")
    yield from reductions(use, blow)
    if blow.histrionics:
        yield Reason(f"+{blow.histrionics}", "for Histrionics")


def reductions(use: Use, blow: Blow) -> Iterator[Reason]:
    """What the victim brought to it."""
    if blow.armor:
        yield Reason(f"−{blow.armor}", "armor")
    if blow.memories:
        yield Reason(f"−{blow.memories}", "for memories")
    if blow.warded:
        yield Reason(f"−{blow.warded}", "dodged" if use.threshold is Threshold.HP else "defended")


def collision_told(outcome: ActOutcome, ruling: CollisionRuling) -> tuple[str, list[str]]:
    match ruling.price:
        case CollisionCost.DAMAGE:
            what = f"collides, and loses {ruling.amount} {ruling.threshold.short}"
        case CollisionCost.DROP_WEAPON:
            what = "collides, and drops the weapon"
        case CollisionCost.LOSE_SET:
            what = "collides, and will lose the next set"
        case CollisionCost.NARRATE:
            what = "collides"
        case _:
            assert_never(ruling.price)
    lesson = f"{outcome.learned.label} +1 next scene" if outcome.learned else ""
    return what, [ruling.story, lesson]


def leg_told(leg: Leg) -> tuple[str, list[str]]:
    what, remark = GAITS[leg.gait]
    ran = leg.feet - leg.swum
    said = what.format(
        far=length(leg.inches or leg.feet * FOOT),
        run_up=f"runs {yards(ran)} and " if ran else "",
        swim=f", swimming {yards(leg.swum)}" if leg.swum else "",
    )
    return said, [remark, f"−{leg.damage} HP" if leg.damage else ""]
