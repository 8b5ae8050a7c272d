from rules.sixten.dice import Pool, Set
from rules.sixten.effects import ChangePoints
from rules.sixten.gifts import Gift
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks import defences, foraging, missiles, option_codes
from rules.sixten.tasks.base import (
    OutcomeContext,
    OutcomeParts,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    choice,
    grace,
    hard_then_soon,
    says,
    soonest,
)
from rules.sixten.thresholds import Threshold


def _shoot(facts: OutcomeContext) -> OutcomeParts:
    cruel = Gift.CRUEL_EYE in facts.sheet.gifts and facts.gift is None

    def damage(dice: Set) -> int:
        return dice.d6 + 1 if cruel and dice.d6 == 6 else dice.d6

    gift_counts = any(damage(dice) > dice.d6 for dice in facts.sets)
    note = f", with {Gift.CRUEL_EYE.label}" if gift_counts else ""
    yield f"{defences.hits(map(damage, facts.sets))}{note}."
    yield from facts.harm(Threshold.HP, damage)


def _race(facts: OutcomeContext) -> OutcomeParts:
    return [f"You race with {facts.set}."]


def _balance(facts: OutcomeContext) -> OutcomeParts:
    yield f"You move {facts.total}: yards on a beam, feet on a branch, or inches on a rope."


def easy(mount: int) -> int:
    """Yards a round, by the mount's Action or Deed."""
    return 3 * mount


def bolting(mount: int) -> int:
    return 5 + 5 * mount


def _bolt(facts: OutcomeContext) -> OutcomeParts:
    mount = int(facts.choices["mount"])
    best = sorted((each.d6 for each in facts.sets), reverse=True)[:mount]
    yield f"You bolt {bolting(mount) + sum(best)} yards. An easy pace would be {easy(mount)}."


def _thrown(facts: OutcomeContext) -> OutcomeParts:
    yield "You fall off."
    yield facts.mine(ChangePoints(Threshold.HP, -int(facts.choices["mount"])))


def _unseen(facts: OutcomeContext) -> OutcomeParts:
    yield f"You go unnoticed, unless an Observation set beats {facts.set}."


MOUNTS = TaskChoice(
    "field",
    "Your mount",
    (
        TaskOption(option_codes.AVERAGE_MOUNT, "In the pack"),
        TaskOption(option_codes.BEST_MOUNT, "The best", Pool(d6=1)),
        TaskOption(option_codes.BEST_MOUNT_BY_TWO, "The best by two", Pool(d10=1)),
        TaskOption(option_codes.WORST_MOUNT, "The worst", Pool(d6=-1)),
    ),
)
OPPOSED = "Against Observation: the higher d6 wins, the d10s settle a tie, and you win a dead heat."

TASKS = [
    Task(
        "archery",
        "Archery",
        "One arrow a set, for its d6, out to 30 yards, or 20 in forest or rain.",
        grace(CategoryKind.ARCHERY),
        _shoot,
        says("You miss."),
        aim=TargetKind.HURT,
        choices=(missiles.DISTANCE, missiles.SIGHT),
        choices_for=missiles.shooting_choices,
        prepare=missiles.needs_range,
    ),
    foraging.HUNT_TASK,
    Task(
        "balance",
        "Balance",
        "Move the d6s’ total, in yards, feet or inches by the footing.",
        grace(CategoryKind.BALANCE),
        _balance,
        says("You make no headway."),
        splits=True,
        untrained="You can edge a foot a round, and only where it is stable and smooth.",
    ),
    Task(
        "catch",
        "Catch",
        "Any set catches it, even a weapon if the set comes before the hit.",
        grace(CategoryKind.CATCH),
        defences.catch,
        says("You miss it."),
        best=soonest,
        splits=True,
    ),
    Task(
        "race",
        "Race on horseback",
        "The higher d6 wins, and the d10s settle a tie. The best mount adds "
        "1d6, or 1d10 if it is better by two; the worst costs 1d6.",
        grace(CategoryKind.RIDE),
        _race,
        says("You trail the field."),
        best=hard_then_soon,
        choices=(MOUNTS,),
    ),
    Task(
        "bolt",
        "Bolt on horseback",
        "An easy pace needs no roll: 3 yards for each point of the "
        "mount’s Action or Deed. Bolting is 5, and 5 a point, and the d6s of up to that many "
        "sets. With no set you fall, for 1 HP a point.",
        grace(CategoryKind.RIDE),
        _bolt,
        _thrown,
        choices=(choice("mount", "The mount’s Action or Deed", "3", "1", "2", "4", "5"),),
    ),
    Task(
        "roguery",
        "Roguery",
        OPPOSED,
        grace(CategoryKind.ROGUERY),
        _unseen,
        says("You fumble it."),
        best=hard_then_soon,
    ),
    Task(
        "stealth",
        "Stealth",
        OPPOSED,
        grace(CategoryKind.STEALTH),
        _unseen,
        says("Anyone with an Observation set notices you."),
        best=hard_then_soon,
    ),
]
