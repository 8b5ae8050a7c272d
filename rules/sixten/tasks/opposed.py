"""One side's best set against the other's."""

from collections.abc import Callable, Sequence

from rules.sixten import pools
from rules.sixten.dice import Set
from rules.sixten.house.options import UNSET, Options
from rules.sixten.profiles import LENGTH, AnyProfile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Flaw, Gmc, Modifier
from rules.sixten.skills import RollSpec, Skill, Stat, StatRollSpec
from rules.sixten.tasks.base import Task, hard_then_long, hard_then_soon
from rules.sixten.tasks.catalog import TASKS

Pulled = tuple[pools.Pulls, tuple[Set | None, ...], Visit]

SNEAKS = ("stealth", "roguery")
ANSWERS = {
    "stealth": "spot",
    "roguery": "spot",
    "spot": "stealth",
    "notice": "stealth",
    "track": "stealth",
    "persuade": "resist",
    "resist": "persuade",
    "argue": "refute",
    "refute": "argue",
    "dodge": "battle",
    "parry": "battle",
    "hold_on": "battle",
}
# Those whose one set is held against another's, even if the GM has not called for both.
CONTESTED = (*SNEAKS, "spot", "race", "swim_across")


def answer_to(task: Task) -> Task:
    """What usually opposes a task: Observation a sneak, and a race the same again."""
    return TASKS[ANSWERS[task.key]] if task.key in ANSWERS else task


def rank(options: Options) -> Callable[[Set], tuple[int, int]]:
    return hard_then_long if options.higher_d10_wins else hard_then_soon


def verdict(
    task: str, best: Set | None, their_task: str, theirs: Set | None, options: Options = UNSET
) -> int:
    """1 for a win, −1 for a loss, 0 for a dead heat."""
    our_strength = _strength(task, best, options)
    their_strength = _strength(their_task, theirs, options)
    if our_strength == their_strength:
        return 0
    return 1 if our_strength > their_strength else -1


def _strength(task: str, dice: Set | None, options: Options) -> tuple[int, ...]:
    """Any set beats none, and a sneak wins an exact tie."""
    if dice is None:
        return ()
    return (*rank(options)(dice), task in SNEAKS)


def pull_by_trait(
    sheet: Gmc,
    visit: Visit,
    profile: AnyProfile,
    stat: Stat,
    flawed: bool,
    options: Options = UNSET,
) -> Pulled:
    """For no Skill in particular, so the GM says whether one of the GMC's Flaws applies."""
    plain = {Stat.ACTION: Skill.GRACE, Stat.INTUITION: Skill.REASON, Stat.COMPOSURE: Skill.HATE}
    bare = sheet.but(flaws=(Flaw(plain[stat]),) if flawed else ())
    pulls = pools.pulls(bare, StatRollSpec(plain[stat]), (), True, visit.in_situation, options)
    return _pulled(pulls, visit, profile)


def pull(
    sheet: Gmc,
    visit: Visit,
    profile: AnyProfile,
    task: Task,
    options: Options = UNSET,
    extra: Sequence[Modifier] = (),
) -> Pulled:
    """A GMC needs no category. Where two Skills would serve, a Flaw in either counts.

    A ban on one leaves the other, and does not lift the Flaw.
    """
    trials = [RollSpec(*way, task.key) for way in task.ways]
    ways = {
        each: pools.pulls(sheet, each, extra, True, visit.in_situation, options) for each in trials
    }
    flawed = any(each.flawed for each in ways.values())
    usable = (ways[each] for each in pools.usable(sheet, trials, None))
    fewest = min(usable, key=lambda each: each.total)
    return _pulled(fewest.but(flawed=flawed), visit, profile)


def _pulled(pulls: pools.Pulls, visit: Visit, profile: AnyProfile) -> Pulled:
    place = (visit.place + pulls.total) % LENGTH
    return pulls, profile.pull(visit.place, pulls.total), visit.but(place=place, rolled=True)
