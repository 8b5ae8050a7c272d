"""What a body can do without a roll."""

from rules.sixten.sheet import Pc
from rules.sixten.skills import MAX_STAT, Category, CategoryKind, Skill, Stat
from rules.state import State

# By Action, 1 to 5.
CARRY = (25, 50, 75, 100, 150)
LIFT = (75, 150, 225, 300, 450)
MOVE = (1, 2, 3, 4, 5)
SPRINT = (2, 4, 6, 8, 10)
RUNNING_JUMP = (2, 4, 5, 6, 7)
STANDING_JUMP = (1, 2, 2.5, 3, 3.5)

CARRY_PAST_FIVE = 20
LIFT_PAST_FIVE = 50
SPRINT_ROUNDS = 3
OVERLOADS = ("every 2–3 hours", "every hour", "every ten minutes")


class Capacities(State, frozen=True):
    carry: int
    lift: int
    move: int
    sprint: int
    running_jump: int
    standing_jump: float
    holds_longer: int  # more seconds, or steps, with a full lift
    overloads: tuple[tuple[int, str], ...]  # pounds, and how often they call for Stamina


def _pounds(table: tuple[int, ...], tier: int, past_five: int) -> int:
    return table[min(tier, MAX_STAT) - 1] + past_five * max(0, tier - MAX_STAT)


def capacities(sheet: Pc) -> Capacities:
    action = sheet.stats[Stat.ACTION]
    trained = Category(Skill.ATHLETICS, CategoryKind.LIFT) in sheet.categories
    athletics = sheet.skills[Skill.ATHLETICS] if trained else 0
    tier = action + athletics // 2
    overloads = tuple(
        (_pounds(CARRY, tier + tiers_over, CARRY_PAST_FIVE), how_often)
        for tiers_over, how_often in enumerate(OVERLOADS, 1)
    )
    return Capacities(
        carry=_pounds(CARRY, tier, CARRY_PAST_FIVE),
        lift=_pounds(LIFT, tier, LIFT_PAST_FIVE) * (100 - sheet.gear.small) // 100,
        move=MOVE[action - 1],
        sprint=SPRINT[action - 1],
        running_jump=RUNNING_JUMP[action - 1],
        standing_jump=STANDING_JUMP[action - 1],
        holds_longer=athletics,
        overloads=overloads,
    )
