"""The few ways of spending a roll that are worth offering, each with what it comes to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.sixten import assembly
from rules.sixten.assembly import Assembly, FaceValues
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import blows, collisions, count_order, declaring, movement, planning, rounds
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.gift_use import PERFECT
from rules.sixten.gifts import AnyGift
from rules.sixten.sheet import force
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum

BARE_HANDED = FaceValues(tuple(force(face, armed=False) for face in range(1, 7)))


class PlanKind(LabelledEnum):
    USUAL = "usual"  # the fewest collisions, then the most for the declared approach
    GUARDED = "guarded"  # the same sets, with the first spent on defence
    FASTEST = "fastest"
    GIFT = "gift"
    LESSON = "lesson"


class Fate(LabelledEnum):
    GOES_OFF = "goes_off"
    TOO_LATE = "too_late"
    FORFEITED = "forfeited"  # to a collision
    CANCELLED = "cancelled"
    OUT_OF_REACH = "out_of_reach"


class Prospect(NamedTuple):
    """What one set will do as things stand, before anything that its target brings to it."""

    intent: Intent
    fate: Fate
    points: int = 0  # dealt, stopped or lost; 0 if the set has no number


class Plan(NamedTuple):
    kind: PlanKind
    built: Assembly
    intents: tuple[Intent, ...]
    prospects: list[Prospect]  # in the count's order, with the leftover collisions
    saved: tuple[int, ...]  # faces that are used only so that they cannot collide
    guard: int = 0  # which set is spent on defence, from 1
    hardest: bool = False  # no pairing with as few collisions deals more
    gift: AnyGift | None = None
    learns: Skill | None = None

    @property
    def damage(self) -> int:
        return sum(each.points for each in self.prospects if each.intent.use.threshold)


def guard_of(fighter: Fighter, use: Use) -> Use | None:
    """The use that defends against the kind of blow that this one deals, if the roll allows it."""
    guard = Use.DODGE if use.threshold is Threshold.HP else Use.DEFEND
    return guard if use.threshold and planning.may_use(fighter, guard) else None


def guarding(fight: Fight, fighter: Fighter, sets: Sequence[Set], guard: int) -> tuple[Intent, ...]:
    """The usual uses, but that set number `guard` defends if it would attack. 0 is no set."""
    usual = planning.intents(fight, fighter, sets)
    if not 0 < guard <= len(usual) or not (use := guard_of(fighter, usual[guard - 1].use)):
        return usual
    return planning.intents(fight, fighter, sets, [Intent(sets[guard - 1], use)])


def prospects(
    fight: Fight, fighter: Fighter, intents: Sequence[Intent], passed: Set | None = None
) -> list[Prospect]:
    """`passed` is the last set that went off before a latecomer joined."""
    lost = rounds.forfeited(fight, [each.set for each in intents])
    cancels = fighter.stance.cancels
    found = []
    drawn_on = None
    for intent in sorted(intents, key=lambda each: each.set.timing):
        dice = intent.set
        if passed and dice.timing <= passed.timing:
            found.append(Prospect(intent, Fate.TOO_LATE))
        elif dice in lost:
            found.append(Prospect(intent, Fate.FORFEITED))
        elif cancels and not dice.collides and not (fighter.one_set and intent.use is Use.PASS):
            cancels -= 1
            found.append(Prospect(intent, Fate.CANCELLED))
        else:
            if intent.use is Use.DRAW and fighter.could_draw:
                drawn_on = drawn_on or dice
            armed = fighter.armed or (drawn_on is not None and drawn_on != dice)
            found.append(_going_off(fight, fighter, intent, armed))
    return found


def _going_off(fight: Fight, fighter: Fighter, intent: Intent, armed: bool) -> Prospect:
    act = count_order.on_the_count(intent, 0, fighter.id)
    if fight.get(act.target) and not movement.in_reach(fight, act):
        return Prospect(intent, Fate.OUT_OF_REACH)
    points = 0
    if intent.use is Use.COLLIDE:
        points = collisions.usual_mishap(fight, act).amount or 0
    elif intent.use.threshold:
        points = force(intent.set.d6, blows.is_uncapped(intent.use, armed))
        points += blows.cruel_eye(fighter, intent)
    elif intent.use in (Use.DODGE, Use.DEFEND):
        points = intent.set.d6
    return Prospect(intent, Fate.GOES_OFF, points)


def with_leftover(intents: Sequence[Intent], leftover: Sequence[Set]) -> list[Intent]:
    return [*intents, *(Intent(each, Use.COLLIDE) for each in leftover)]


def plans(fight: Fight, fighter: Fighter, roll: Roll, passed: Set | None = None) -> list[Plan]:
    """The first is the one that a roll starts on. None of them is the same as another."""

    def plan(kind: PlanKind, built: Assembly, guard: int = 0) -> Plan:
        intents = guarding(fight, fighter, built.sets, guard)
        coming = prospects(fight, fighter, with_leftover(intents, built.leftover), passed)
        learns = collisions.lesson(fighter, fight.options) if built.collisions else None
        saved = assembly.saved_faces(roll, built, one_set=fighter.one_set)
        return Plan(kind, built, intents, coming, saved, guard, learns=learns)

    usual = plan(PlanKind.USUAL, planning.best_sets(fighter, roll))
    others = []
    if first := _first_to_go_off(usual):
        others.append(plan(PlanKind.GUARDED, usual.built, usual.built.sets.index(first) + 1))
    for kind, built, gift in _other_pairings(fight, fighter, roll, usual.built):
        others.append(plan(kind, built)._replace(gift=gift))
    capped = plan(PlanKind.USUAL, assembly.richest(roll, BARE_HANDED))
    hardest = _is_plain_attack(usual) and usual.damage >= capped.damage
    distinct: dict[tuple[Intent, ...], Plan] = {}
    for each in (usual._replace(hardest=hardest), *others):
        if each.built.sets:
            distinct.setdefault(each.intents, each)
    return list(distinct.values())


def _is_plain_attack(plan: Plan) -> bool:
    """Whether every success lands as a blow of one kind, so that higher d6s are all that counts."""
    successes = [each for each in plan.prospects if not each.intent.set.collides]
    uses = {each.intent.use for each in successes} - {Use.PASS}
    lands = all(each.fate is Fate.GOES_OFF for each in successes)
    return lands and len(uses) == 1 and plan.damage > 0


def _first_to_go_off(plan: Plan) -> Set | None:
    sets = (each.intent.set for each in plan.prospects if each.fate is Fate.GOES_OFF)
    return next((dice for dice in sets if not dice.collides), None)


def _other_pairings(
    fight: Fight, fighter: Fighter, roll: Roll, best: Assembly
) -> Iterator[tuple[PlanKind, Assembly, AnyGift | None]]:
    fastest = assembly.fastest(roll)
    if fastest.sets and best.sets and fastest.sets[0].d10 < best.sets[0].d10:
        yield PlanKind.FASTEST, fastest, None
    if PERFECT in assembly.possible(roll) and not declaring.earned_gifts(fighter, best.successes):
        gifts = declaring.earned_gifts(fighter, [PERFECT])
        if gifts:
            yield PlanKind.GIFT, assembly.including(roll, PERFECT), gifts[0]
    lesson = assembly.lesson(roll)
    if lesson and not best.collisions and collisions.lesson(fighter, fight.options):
        yield PlanKind.LESSON, lesson, None
