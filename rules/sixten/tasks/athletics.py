"""Athletics, and what Grace shares with it."""

from rules.sixten.assembly import FaceValues
from rules.sixten.capacities import capacities
from rules.sixten.condition_stages import gain
from rules.sixten.conditions import HOUR, Condition, ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.effects import ChangePoints, GainCondition
from rules.sixten.sheet import BARE_HANDS
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.tasks import defences, missiles, option_codes, swimming
from rules.sixten.tasks.base import (
    MOST_SETS,
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    athletics,
    either,
    grace,
    hard_then_long,
    hard_then_soon,
    longest,
    says,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted, feet

SPENT = gain(ConditionKind.SPENT, HOUR)
_CATCH_BONUS = {5: Pool(d6=1), 6: Pool(d10=1)}  # by the throw's accuracy
_IN_THE_AIR = 1  # minutes, so that a bonus that nobody uses ends with time or with its scene


def _climb(facts: OutcomeContext) -> OutcomeParts:
    yield f"You climb {feet(facts.total)} if it is hard, or {counted(facts.total, 'yard')} if easy."


def _fall(facts: OutcomeContext) -> OutcomeParts:
    yield "You fall."
    yield facts.mine(*(ChangePoints(Threshold.HP, -each.d10) for each in facts.collisions))


def _mountain(facts: OutcomeContext) -> OutcomeParts:
    yield f"You climb {facts.set.d6 * 1000:,} feet in {counted(facts.set.d10, 'hour')}."
    yield TimeTaken.of(facts.set.d10, "hour")


def _jump(facts: OutcomeContext) -> OutcomeParts:
    body = capacities(facts.sheet)
    sets = len(facts.sets)
    for name, base in (("Running", body.running_jump), ("Standing", body.standing_jump)):
        yield f"{name}, you clear {feet(base * 3 + sets)} along or {feet(base + sets / 2)} up."


def _lift(facts: OutcomeContext) -> OutcomeParts:
    body = capacities(facts.sheet)
    yield f"You lift up to {body.lift} lb, and hold it {body.holds_longer} seconds or steps longer."


def _stuck(facts: OutcomeContext) -> OutcomeParts:
    return ["Turn back, or be stuck for ten hours.", TimeTaken.of(10, "hour")]


def _pummel(facts: OutcomeContext) -> OutcomeParts:
    cap = BARE_HANDS if facts.choices["with"] in option_codes.NO_WEAPON else 6
    yield f"{defences.hits(min(each.d6, cap) for each in facts.sets)}."
    yield from facts.harm(Threshold.HP, lambda dice: min(dice.d6, cap))


def _allure(facts: OutcomeContext) -> OutcomeParts:
    dice = Pool(d10=1) if facts.set.d6 >= 4 else Pool(d6=1)
    yield f"You turn heads for {counted(facts.set.d10, 'minute')}."
    yield facts.mine(GainCondition(Condition(ConditionKind.ALLURING, facts.set.d10, dice)))


def _run(facts: OutcomeContext) -> OutcomeParts:
    pace = capacities(facts.sheet).sprint * 3 + facts.total
    rounds = min(each.d10 for each in facts.sets)
    yield f"You run {feet(pace)} a round. Stamina is due after {counted(rounds, 'round')}."


def _only_sprint(facts: OutcomeContext) -> OutcomeParts:
    yield f"You manage only your usual sprint, {feet(capacities(facts.sheet).sprint * 3)} a round."


def _endure(facts: OutcomeContext) -> OutcomeParts:
    return [f"You last {facts.set.d10} more rounds, or hours if that is the pace."]


def _collapse(facts: OutcomeContext) -> OutcomeParts:
    return ["You collapse.", facts.mine(SPENT)]


def _throw(facts: OutcomeContext) -> OutcomeParts:
    reach = sum(each.d10 for each in facts.sets)
    accuracy = min(each.d6 for each in facts.sets)
    yield (
        f"It flies {counted(reach, 'yard')} if light, or {feet(reach)} if heavy, "
        f"with accuracy {accuracy} of 6."
    )
    bonus = _CATCH_BONUS.get(accuracy)
    if bonus and facts.target and facts.target != facts.me.id:
        yield f"The catcher gets {bonus.as_modifier}."
        well_thrown = Condition(ConditionKind.WELL_THROWN, _IN_THE_AIR, bonus)
        yield OfferedEffects(facts.target, (GainCondition(well_thrown),))


NO_CLIMB = (
    "Untrained, you climb a foot a round and do nothing else, and not at all under deadly "
    "pressure. If shoved, you dodge or fall."
)
ALLURE = "For d10 minutes, Persuasion gets +1d6 on a d6 of 1–3, or +1d10 on 4 and up."
_PUMMEL_WITH = TaskChoice(
    "with",
    "With",
    (TaskOption(option_codes.FISTS, "Fists"), TaskOption(option_codes.BLUDGEON, "A bludgeon")),
)

TASKS = [
    Task(
        "climb",
        "Climb",
        "In a crisis: each d6 in feet, or in yards if it is easy. A collision "
        "is a fall, for its number in HP.",
        either(CategoryKind.CLIMB),
        _climb,
        says("You are stuck until your next action."),
        _fall,
        splits=True,
        untrained=NO_CLIMB,
    ),
    Task(
        "climb_mountain",
        "Climb a mountain",
        "With time to spare: d6 thousand feet in d10 hours.",
        either(CategoryKind.CLIMB),
        _mountain,
        _stuck,
        best=hard_then_soon,
        untrained=NO_CLIMB,
    ),
    Task(
        "dodge",
        "Dodge",
        "Each d6 in dodge points, which cancel damage one for one until your next roll.",
        either(CategoryKind.DODGE),
        defences.dodge,
        splits=True,
        untrained="You can dodge with Battle.",
    ),
    Task(
        "jump",
        "Jump",
        "Each set adds a foot along, or half a foot up.",
        athletics(CategoryKind.JUMP),
        _jump,
        says("You jump only as far as usual."),
        worth=MOST_SETS,
        splits=True,
        untrained="You jump as far as your capacities say.",
    ),
    Task(
        "lift",
        "Lift",
        "Every two points of Athletics raise Carry and Lift a tier, and each "
        "point holds a full lift a second or a step longer. Roll only if the GM asks.",
        athletics(CategoryKind.LIFT),
        _lift,
        best=hard_then_soon,
        stand_ins=(Skill.LOVE,),
        untrained="You lift as much as your capacities say.",
    ),
    Task(
        "pummel",
        "Pummel",
        "Attack with fists, for 3 a set at most, or with a simple bludgeon.",
        athletics(CategoryKind.PUMMEL),
        _pummel,
        says("You miss."),
        aim=TargetKind.HURT,
        choices=(_PUMMEL_WITH,),
        untrained="You can attack with Battle.",
    ),
    Task(
        "preen",
        "Preen",
        ALLURE,
        athletics(CategoryKind.PREEN),
        _allure,
        says("Nobody notices."),
        best=hard_then_long,
    ),
    Task(
        "dance",
        "Dance",
        ALLURE,
        grace(CategoryKind.DANCE),
        _allure,
        says("Nobody notices."),
        best=hard_then_long,
    ),
    Task(
        "run",
        "Run",
        "Add the d6s, in feet, to your sprint. Stamina is due after the lowest d10 in rounds.",
        athletics(CategoryKind.RUN),
        _run,
        _only_sprint,
        splits=True,
        stand_ins=(Skill.HATE,),
        untrained="You can sprint for three rounds.",
    ),
    Task(
        "stamina",
        "Stamina",
        "Keep going for the d10 in rounds or hours, or collapse.",
        athletics(CategoryKind.STAMINA),
        _endure,
        _collapse,
        best=longest,
        stand_ins=(Skill.LOVE, Skill.HATE),
        otherwise=("Stop and rest", (SPENT,)),
        untrained="When Stamina is due you must stop, and rest an hour before any Athletics.",
    ),
    *swimming.TASKS,
    Task(
        "throw",
        "Throw",
        "The d10s add up to the distance, and the lowest d6 is the accuracy: "
        "a 5 gives a catcher +1d6, and a 6 gives +1d10.",
        either(CategoryKind.THROW),
        _throw,
        says("It goes astray."),
        worth=FaceValues(d6=(0,) * 6, d10=tuple(range(1, 11))),
        aim=TargetKind.HELP,
    ),
    Task(
        "throw_at",
        "Throw to hurt",
        "One missile a set, for its d6: 3 at most if it was not made for throwing.",
        either(CategoryKind.THROW),
        missiles.throw_at,
        says("You miss."),
        aim=TargetKind.HURT,
        choices=(missiles.MISSILE,),
        choices_for=missiles.throwing_choices,
        prepare=missiles.needs_a_missile,
        untrained="Without Throw you cannot hit anyone in a fight.",
    ),
]
