"""What a collision costs in a round, and what it teaches."""

from typing import assert_never

from rules.errors import RuleError
from rules.sixten.fight import heights, weapons
from rules.sixten.fight.beat_state import BeatState
from rules.sixten.fight.outcomes import ActOutcome, ActResult, CollisionCost, CollisionRuling
from rules.sixten.fight.state import Fight, Fighter, Grip
from rules.sixten.fight.uses import Act, Use
from rules.sixten.house.options import UNSET, CollisionPrice, Options
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.thresholds import Threshold

ARGUED = {Skill.REASON: Threshold.SKEP, Skill.PERSUASION: Threshold.EQ}
FLAT_PRICE = 3


def lesson(fighter: Fighter, options: Options = UNSET) -> Skill | None:
    """The Skill that a collision would raise."""
    trial = fighter.trial
    sheet = fighter.sheet
    if trial and isinstance(sheet, Pc) and sheet.would_learn(trial.rolled, options):
        return trial.rolled
    return None


def fought_over(fight: Fight, fighter: Fighter) -> Threshold:
    """The threshold that the fighter's roll puts at risk."""
    trial = fighter.trial
    if trial is None or trial.skill.stat is Stat.ACTION:
        return Threshold.HP
    return ARGUED.get(trial.skill, fight.conflict.threshold)


def is_a_fall(fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter's roll is for Climb, wholly or in part."""
    if fighter.trial and fighter.trial.field is CategoryKind.CLIMB:
        return True
    return any(act.owner == fighter.id and act.use is Use.CLIMB for act in fight.acts or ())


def usual_mishap(fight: Fight, act: Act) -> CollisionRuling:
    """A climber falls, for the collision's number. There is no amount if the GM must name one."""
    owner = fight[act.owner]
    if is_a_fall(fight, owner):
        return CollisionRuling(amount=act.set.d10)
    threshold = fought_over(fight, owner)
    return CollisionRuling(amount=_usual_amount(fight, act, threshold), threshold=threshold)


def _usual_amount(fight: Fight, act: Act, threshold: Threshold) -> int | None:
    price = fight.options.collision_price
    match price:
        case CollisionPrice.THREE:
            return FLAT_PRICE
        case CollisionPrice.FACE:
            return act.set.d10
        case CollisionPrice.HALF:
            return fight[act.owner].sheet.thresholds[threshold].now // 2
        case CollisionPrice.ASK:
            return None
        case _:
            assert_never(price)


def _ruling(fight: Fight, act: Act, given: CollisionRuling | None) -> CollisionRuling:
    ruling = given or usual_mishap(fight, act)
    if ruling.price is not CollisionCost.DAMAGE or ruling.amount is not None:
        return ruling
    owner = fight[act.owner]
    falls = is_a_fall(fight, owner)
    amount = act.set.d10 if falls else _usual_amount(fight, act, ruling.threshold)
    if amount is None:
        message = f"Say what the collision costs {owner.name}: this campaign has no usual price."
        raise RuleError(message, f"{act.id}-amount")
    return ruling.but(amount=amount)


def collide(beat: BeatState, act: Act, given: CollisionRuling | None) -> ActOutcome:
    owner = beat.now(act.owner)
    options = beat.start.options
    mishap = _ruling(beat.start.with_fighter(owner), act, given)
    learned = lesson(owner, options)
    if learned and isinstance(owner.sheet, Pc):
        owner = owner.but(sheet=owner.sheet.learning(learned, options))
    match mishap.price:
        case CollisionCost.DROP_WEAPON:
            if not beat.start[act.owner].armed:
                raise RuleError(f"{owner.name} has no weapon in hand to drop.")
            owner = weapons.with_grip(owner, Grip.DROPPED)
        case CollisionCost.LOSE_SET:
            owner = owner.with_stance(cancels=owner.stance.cancels + 1)
        case CollisionCost.DAMAGE:
            assert mishap.amount is not None
            owner = owner.but(sheet=owner.sheet.plus(mishap.threshold, -mishap.amount))
            if is_a_fall(beat.start, owner) and heights.is_climbing(owner):
                owner = heights.fallen(owner)
        case CollisionCost.NARRATE:
            pass
        case _:
            assert_never(mishap.price)
    beat.put(owner)
    return ActOutcome(act, ActResult.COLLIDED, mishap=mishap, learned=learned)
