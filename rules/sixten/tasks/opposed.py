"""One side's best set against the other's."""

from rules.sixten import pools
from rules.sixten.dice import Set
from rules.sixten.profiles import LENGTH, Profile
from rules.sixten.scene import Visit
from rules.sixten.sheet import Flaw, Gmc
from rules.sixten.skills import RollSpec, Skill, Stat
from rules.sixten.tasks.base import Task, hard_then_soon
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
}


def answer_to(task: Task) -> Task:
    """What usually opposes a task: Observation a sneak, and a race the same again."""
    return TASKS[ANSWERS.get(task.key, task.key)]


def verdict(task: str, best: Set | None, their_task: str, theirs: Set | None) -> int:
    """1 for a win, −1 for a loss, 0 for a dead heat."""
    our_strength = _strength(task, best)
    their_strength = _strength(their_task, theirs)
    if our_strength == their_strength:
        return 0
    return 1 if our_strength > their_strength else -1


def _strength(task: str, dice: Set | None) -> tuple[int, ...]:
    """Any set beats none, and a sneak wins an exact tie."""
    if dice is None:
        return ()
    return (*hard_then_soon(dice), task in SNEAKS)


def pull_by_trait(sheet: Gmc, visit: Visit, profile: Profile, stat: Stat, flawed: bool) -> Pulled:
    """For no Skill in particular, so the GM says whether one of the GMC's Flaws applies."""
    plain = {Stat.ACTION: Skill.GRACE, Stat.INTUITION: Skill.REASON, Stat.COMPOSURE: Skill.HATE}
    bare = sheet.but(flaws=(Flaw(plain[stat]),) if flawed else ())
    return _pulled(
        pools.pulls(bare, RollSpec(plain[stat]), (), True, visit.in_situation), visit, profile
    )


def pull(sheet: Gmc, visit: Visit, profile: Profile, task: Task) -> Pulled:
    """A GMC needs no category. Where two Skills would serve, a Flaw in either counts."""
    options = (
        pools.pulls(sheet, RollSpec(*way, task.key), (), True, visit.in_situation)
        for way in task.ways
    )
    return _pulled(min(options, key=lambda each: each.total), visit, profile)


def _pulled(pulls: pools.Pulls, visit: Visit, profile: Profile) -> Pulled:
    place = (visit.place + pulls.total) % LENGTH
    return pulls, profile.pull(visit.place, pulls.total), visit.but(place=place, rolled=True)
