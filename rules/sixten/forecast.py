"""Playing an encounter many times over, with the engine that the table uses."""

from collections.abc import Collection, Sequence
from math import sqrt
from random import Random
from typing import Self, assert_never

from rules.errors import RuleError
from rules.sides import Side
from rules.sixten import assembly, scene
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import EffectTarget, Restore
from rules.sixten.fight import counting, declaring, planning, rounds
from rules.sixten.fight.state import Conflict, Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.house.options import UNSET, CollisionPrice, Options
from rules.sixten.profiles import LENGTH, AnyProfile, Profile
from rules.sixten.scene import Plan
from rules.sixten.sheet import Pc
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State

RUNS = 2000
MAX_ROUNDS = 30
Z = 1.96  # for 95% confidence


class Tactic(LabelledEnum):
    SPREAD = "spread"
    FOCUS = "focus"
    CAREFUL = "careful"

    @property
    def label(self) -> str:
        return TACTICS[self][0]

    @property
    def text(self) -> str:
        return TACTICS[self][1]


TACTICS = {
    Tactic.SPREAD: (
        "Spread out",
        "each takes a foe, the hated first, and attacks with every set, as the defaults do",
    ),
    Tactic.FOCUS: ("Gang up", "all attack the weakest foe with every set, round by round"),
    Tactic.CAREFUL: (
        "Careful",
        "they spread out, and whoever has two sets or more defends with the first",
    ),
}


class Setup(State, frozen=True):
    fight: Fight
    party: Tactic = Tactic.SPREAD
    others: Tactic = Tactic.SPREAD
    profiles: tuple[AnyProfile, ...] = tuple(Profile)  # for a GMC who has none yet
    unplaced: tuple[int, ...] = ()  # the GMCs whose place in a profile is yet to be drawn


class Tally(State, frozen=True):
    runs: int = 0
    wins: int = 0
    stalls: int = 0  # still undecided after MAX_ROUNDS
    falls: dict[int, int] = {}
    rounds: dict[int, int] = {}

    def plus(self, fight: Fight, number: int) -> Self:
        falls = {}
        for fighter in fight.cast:
            if not fighter.is_gmc:
                falls[fighter.id] = self.falls.get(fighter.id, 0)
                if fight.is_beaten(fighter):
                    falls[fighter.id] += 1
        return self.but(
            runs=self.runs + 1,
            wins=self.wins + 1 if fight.contenders == {Side.PARTY} else self.wins,
            stalls=self.stalls if _is_settled(fight) else self.stalls + 1,
            falls=falls,
            rounds={**self.rounds, number: self.rounds.get(number, 0) + 1},
        )

    def mean_rounds(self) -> tuple[float, float]:
        """With its margin of error."""
        mean = sum(number * runs for number, runs in self.rounds.items()) / self.runs
        spread = sum((number - mean) ** 2 * runs for number, runs in self.rounds.items())
        return mean, Z * sqrt(spread / max(1, self.runs - 1) / self.runs)


def interval(hits: int, runs: int) -> tuple[float, float]:
    """Wilson's, which stays honest near 0 and 1."""
    middle = (hits + Z**2 / 2) / (runs + Z**2)
    half = Z * sqrt(hits * (runs - hits) / runs + Z**2 / 4) / (runs + Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def as_foreseen(
    fighter: Fighter, plan: Plan, coming: bool, rested: bool, options: Options = UNSET
) -> Fighter:
    """The fighter in the open, and as at the start of a scene that is still `coming`."""
    sheet = fighter.sheet
    visit = fighter.visit
    if coming:
        sheet, visit, _ = scene.enter(sheet, plan, options)
        if plan.mood and not visit.forced:
            sheet = sheet.but(mood=plan.mood)
    if rested:
        sheet = EffectTarget(sheet).after(*map(Restore, Threshold)).sheet
    return fighter.but(sheet=sheet, visit=visit, present=True, hidden=False, masked=False)


def setup(
    cast: Sequence[Fighter],
    conflict: Conflict,
    party: Tactic,
    others: Tactic,
    options: Options = UNSET,
    profiles: Sequence[AnyProfile] = tuple(Profile),
    coming: Collection[int] = (),
) -> Setup:
    """`coming` are those yet to enter the scene. With no GM to ask, a collision costs 3."""
    if options.collision_price is CollisionPrice.ASK:
        options = options.but(collision_price=CollisionPrice.THREE)
    fight = Fight(tuple(cast), conflict=conflict, sided=True, options=options)
    if Side.PARTY not in fight.contenders or fight.decided:
        raise RuleError(
            "A forecast needs someone in the party and someone against it, both able to go on."
        )
    unplaced = (each.id for each in cast if each.is_gmc and each.id in coming)
    return Setup(
        fight, party, others, tuple(profiles), tuple(unplaced) if options.random_place else ()
    )


def one_more(setup: Setup, tally: Tally) -> Tally:
    """Run n always has the same dice, so a forecast repeats, and two can be compared."""
    return tally.plus(*play_out(setup, Random(tally.runs)))


def _is_settled(fight: Fight) -> bool:
    return fight.decided or Side.PARTY not in fight.contenders


def play_out(setup: Setup, dice: Random) -> tuple[Fight, int]:
    """To its end, and in how many rounds. Collisions take their usual price."""
    fight = _with_profiles(setup, dice)
    for number in range(1, MAX_ROUNDS + 1):
        fight = _with_sets_shown(setup, declaring.with_defaults(fight), dice)
        while not (fight.over or _is_settled(fight)):
            fight = counting.count_on(fight, {}, to_the_end=True, asking=False)
        if _is_settled(fight):
            return fight, number
        fight = rounds.next_round(fight)
    return fight, MAX_ROUNDS


def _with_profiles(setup: Setup, dice: Random) -> Fight:
    """Whoever has no profile yet gets one that nobody else has, while those last."""
    fight = setup.fight
    changed = {}
    held = {each.profile.value for each in fight.cast if each.profile}
    for fighter in fight.cast:
        if fighter.is_gmc and not fighter.profile:
            unused = [each for each in setup.profiles if each.value not in held]
            profile = dice.choice(unused or setup.profiles)
            fighter = fighter.but(profile=profile)
            held.add(profile.value)
        if fighter.id in setup.unplaced:
            fighter = fighter.but(visit=fighter.visit.but(place=dice.randrange(LENGTH)))
        changed[fighter.id] = fighter
    return fight.with_fighters(changed)


def _with_sets_shown(setup: Setup, fight: Fight, dice: Random) -> Fight:
    changed = {}
    intents = {}
    for fighter in fight.standing:
        tactic = setup.party if fighter.side is Side.PARTY else setup.others
        if tactic is Tactic.FOCUS:
            fighter = _targeting_the_weakest(fight, fighter)
        leftover: tuple[Set, ...] = ()
        if isinstance(fighter.sheet, Pc):
            if fighter.could_draw:  # the Hate die would leave no set for Get Weapon
                fighter = fighter.with_stance(declines_hate=True)
            pool = declaring.pool(fight, fighter).total
            roll = Roll().extended(pool, dice).first(pool) if pool.rollable else Roll()
            built = assembly.hardest(roll)
            sets = built.sets
            leftover = built.leftover
            if pool.rollable:
                fighter = declaring.after_roll(fight, fighter)
        else:
            sets = tuple(filter(None, declaring.coming_entries(fight, fighter)))
        planned = planning.intents(
            fight, fighter, sets, _preferred_intents(tactic, fight, fighter, sets)
        )
        intents[fighter.id] = (*planned, *(Intent(each, Use.COLLIDE) for each in leftover))
        changed[fighter.id] = fighter
    return rounds.show_sets(fight.with_fighters(changed), intents)


def _targeting_the_weakest(fight: Fight, fighter: Fighter) -> Fighter:
    threshold = fight.conflict.threshold
    foes = [foe for foe in fight.foes(fighter) if not fight.is_beaten(foe)]
    weakest = min(
        foes,
        key=lambda foe: (fighter.spares(foe), foe.sheet.thresholds[threshold].now),
        default=None,
    )
    return fighter.with_stance(target=weakest.id) if weakest else fighter


def _preferred_intents(
    tactic: Tactic, fight: Fight, fighter: Fighter, sets: tuple[Set, ...]
) -> list[Intent]:
    match tactic:
        case Tactic.SPREAD | Tactic.FOCUS:
            return []
        case Tactic.CAREFUL:
            if len(sets) < 2 or fighter.could_draw:
                return []
            use = Use.DODGE if fight.conflict is Conflict.BATTLE else Use.DEFEND
            return [Intent(min(sets, key=lambda dice: dice.timing), use)]
        case _:
            assert_never(tactic)
