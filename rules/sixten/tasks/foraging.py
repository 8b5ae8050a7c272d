"""Finding food, and the hunts that it can lead to."""

from rules.sixten import gmcs
from rules.sixten.dice import Pool
from rules.sixten.effects import Meals
from rules.sixten.herbs import MEALS_A_DAY
from rules.sixten.sheet import Flaw, Gear, Gmc
from rules.sixten.skills import CategoryKind, Skill, Stat
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import (
    MOST_SETS,
    GameFound,
    OutcomeContext,
    OutcomeParts,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    either,
    general,
    grace,
    hard_then_soon,
    says,
)
from rules.sixten.thresholds import Threshold, Track
from rules.wording import counted

FORAGE = (
    "one thin meal",
    "barely a day’s food for one",
    "a day’s food for one, or a hungry day for two",
    "a day’s food for two, or a hungry day for four",
    "a beast: kill it before it flees, and it feeds three for a day",
    "plenty of game: roll Hunt five times, for a day’s food a set",
)
MEALS = {1: 1, 2: MEALS_A_DAY - 1, 3: MEALS_A_DAY, 4: 2 * MEALS_A_DAY}  # by the d6
A_KILL = Meals(3 * MEALS_A_DAY)
HUNTS = 5
HUNTING = grace(CategoryKind.ARCHERY) + either(CategoryKind.THROW)


def beast(deed: int) -> Gmc:
    """The food animal of a 5."""
    made = gmcs.stock(1, gmcs.WEAKEST, Gear())
    hp = gmcs.WEAKEST * deed
    return made.but(
        stats=made.stats | {Stat.ACTION: deed},
        flaws=(Flaw(Skill.REASON), Flaw(Skill.PERSUASION), Flaw(Skill.EDUCATION)),
    ).with_track(Threshold.HP, Track(hp, hp))


def _forage(facts: OutcomeContext) -> OutcomeParts:
    d6 = facts.set.d6
    hours = counted(facts.set.d10, "hour")
    yield TimeTaken.of(facts.set.d10, "hour")
    if d6 == 6 and not any(field and facts.sheet.owns(skill, field) for skill, field in HUNTING):
        yield f"In {hours} you find plenty of game, but it takes Archery or Throw to bag any."
        return
    yield f"In {hours} you find {FORAGE[d6 - 1]}."
    if d6 in MEALS:
        yield facts.mine(Meals(MEALS[d6]))
    else:
        yield GameFound(beast=True) if d6 == 5 else GameFound(hunts=HUNTS)


def _hunt(facts: OutcomeContext) -> OutcomeParts:
    yield f"You bag {counted(len(facts.sets), 'day')} of food for one."
    yield facts.mine(Meals(len(facts.sets) * MEALS_A_DAY))


LAND = TaskChoice(
    "land",
    "The land",
    (
        TaskOption(option_codes.ORDINARY_LAND, "Ordinary"),
        TaskOption(option_codes.POOR_LAND, "Poor", Pool(d10=-1)),
        TaskOption(option_codes.BARREN_LAND, "Barren", Pool(d10=-2)),
    ),
)
FORAGE_TASK = Task(
    "forage",
    "Forage",
    f"The d10 is the hours. By the d6, you find: {'; '.join(FORAGE)}.",
    general(Skill.OBSERVATION),
    _forage,
    says("You find no food."),
    best=hard_then_soon,
    choices=(LAND,),
)
HUNT_TASK = Task(
    "hunt",
    "Hunt",
    "A 6 at foraging calls for this five times. Each set feeds one person for a day.",
    HUNTING,
    _hunt,
    says("It gets away."),
    worth=MOST_SETS,
    only_when="a 6 at foraging or the GM calls for it",
)
