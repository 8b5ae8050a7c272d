"""What the GM can set by hand on a fighter."""

from rules.errors import RuleError
from rules.sixten import slots
from rules.sixten.fight import movement, weapons
from rules.sixten.fight.state import Fighter, Grip, Perch, Travel
from rules.sixten.sheet import MAX_MISSILES, WeaponQuality
from rules.sixten.skills import Skill
from rules.sixten.slots import MAX_MEMORY_ARMOR
from rules.sixten.weapons import left_to_throw
from rules.state import LabelledEnum


class Footing(LabelledEnum):
    FOOT = "foot"
    WATER = "water"
    MOUNT_1 = "mount_1"
    MOUNT_2 = "mount_2"
    MOUNT_3 = "mount_3"
    MOUNT_4 = "mount_4"
    MOUNT_5 = "mount_5"
    EASY_CLIMB = "easy_climb"
    HARD_CLIMB = "hard_climb"
    BEAM = "beam"
    BRANCH = "branch"
    ROPE = "rope"

    @property
    def mount(self) -> int:
        """Its Action or Deed."""
        return int(self.partition("mount_")[2] or 0)

    @property
    def perch(self) -> Perch | None:
        return Perch(self.value) if self.name in Perch.__members__ else None

    @property
    def label(self) -> str:
        return f"Riding, on Deed {self.mount}" if self.mount else _FOOTINGS[self]

    @classmethod
    def of(cls, travel: Travel) -> "Footing":
        if travel.mount:
            return cls(f"mount_{travel.mount}")
        if travel.perch:
            return cls(travel.perch.value)
        return cls.WATER if travel.swimming else cls.FOOT


_FOOTINGS = {
    Footing.FOOT: "On foot",
    Footing.WATER: "In deep water",
    Footing.EASY_CLIMB: "On an easy climb",
    Footing.HARD_CLIMB: "On a hard climb",
    Footing.BEAM: "On a beam or a ledge",
    Footing.BRANCH: "On a branch",
    Footing.ROPE: "On a tightrope",
}


def with_footing(fighter: Fighter, footing: Footing) -> Fighter:
    """A new footing starts the counts of the fighter's travel afresh."""
    if footing is Footing.of(fighter.stance.travel):
        return fighter
    if footing is Footing.WATER:
        travel = movement.in_the_water(fighter)
    else:
        travel = Travel(fighter.stance.travel.at, footing.mount, perch=footing.perch)
    return fighter.with_stance(travel=travel).with_effort(inches=0)


class FighterCounter(LabelledEnum):
    """Except for ARMED and MISSILES, each value names a field of the stance or of its travel."""

    DODGE = "dodge"
    SKEP_GUARD = "skep_guard"
    EQ_GUARD = "eq_guard"
    MEMORIES = "memories"
    CATCHES = "catches"
    CANCELS = "cancels"
    STEPS = "steps"
    GRAPPLES = "grapples"
    ARMED = "armed"
    MISSILES = "missiles"
    WIND = "wind"
    BURDEN = "burden"
    LOVED_AT_STAKE = "loved_at_stake"

    @property
    def label(self) -> str:
        return _FIGURES[self][0]

    @property
    def most(self) -> int:
        return _FIGURES[self][1]


_FIGURES = {
    FighterCounter.DODGE: ("Dodge points", 99),
    FighterCounter.SKEP_GUARD: ("Defence of Skep", 99),
    FighterCounter.EQ_GUARD: ("Defence of Eq", 99),
    FighterCounter.MEMORIES: ("Memories that count", MAX_MEMORY_ARMOR),
    FighterCounter.CATCHES: ("Catches ready", 12),
    FighterCounter.CANCELS: ("Sets to lose", 12),
    FighterCounter.STEPS: ("d6s more next roll", 12),
    FighterCounter.GRAPPLES: ("d10s less next roll", 12),
    FighterCounter.ARMED: ("Weapons in hand", 1),
    FighterCounter.MISSILES: ("Throwing weapons left", MAX_MISSILES),
    FighterCounter.WIND: ("Rounds until Stamina", 12),
    FighterCounter.BURDEN: ("Burdens in the water", 12),
    FighterCounter.LOVED_AT_STAKE: ("Loved ones at stake", 1),
}


def figures(fighter: Fighter) -> dict[FighterCounter, int]:
    """Those that mean something for the fighter now."""
    stance = fighter.stance
    travel = stance.travel
    found = {
        each: int(getattr(stance, each) or 0) for each in FighterCounter if hasattr(stance, each)
    }
    if fighter.is_gmc:
        del found[FighterCounter.STEPS]
    if fighter.is_gmc or not slots.filled(fighter.sheet, Skill.LOVE):
        del found[FighterCounter.LOVED_AT_STAKE]
    if fighter.sheet.gear.weapon is not WeaponQuality.NONE:
        found[FighterCounter.ARMED] = 1 if fighter.armed else 0
    found[FighterCounter.MISSILES] = weapons.missiles(fighter)
    if travel.wind is not None:
        found[FighterCounter.WIND] = travel.wind
    if travel.swimming:
        found[FighterCounter.BURDEN] = travel.burden
    return found


def with_figure(fighter: Fighter, figure: FighterCounter, value: int) -> Fighter:
    if figure not in figures(fighter):
        raise RuleError(f"“{figure.label}” means nothing for them now.")
    if not 0 <= value <= figure.most:
        raise RuleError(f"Give a whole number from 0 to {figure.most}.", "value")
    if figure is FighterCounter.ARMED:
        return weapons.with_grip(fighter, Grip.IN_HAND if value else Grip.DROPPED)
    if figure is FighterCounter.MISSILES:
        return fighter.with_stance(thrown=left_to_throw(fighter.sheet) - value)
    if figure is FighterCounter.LOVED_AT_STAKE:
        return fighter.with_stance(loved_at_stake=bool(value))
    if hasattr(fighter.stance, figure):
        return fighter.with_stance(**{figure.value: value})
    return fighter.with_travel(**{figure.value: value})
