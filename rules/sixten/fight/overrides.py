"""What the GM can set by hand on a fighter."""

from typing import assert_never

from rules.errors import RuleError
from rules.sixten.fight.state import Fighter, Grip, Travel
from rules.sixten.sheet import WeaponQuality
from rules.sixten.skills import Stat
from rules.sixten.slots import MAX_MEMORY_ARMOR
from rules.state import LabelledEnum


class Footing(LabelledEnum):
    FOOT = "foot"
    WATER = "water"
    MOUNT_1 = "mount_1"
    MOUNT_2 = "mount_2"
    MOUNT_3 = "mount_3"
    MOUNT_4 = "mount_4"
    MOUNT_5 = "mount_5"

    @property
    def mount(self) -> int:
        """Its Action or Deed."""
        return int(self.partition("_")[2] or 0)

    @property
    def label(self) -> str:
        match self:
            case Footing.FOOT:
                return "On foot"
            case Footing.WATER:
                return "In deep water"
            case (
                Footing.MOUNT_1
                | Footing.MOUNT_2
                | Footing.MOUNT_3
                | Footing.MOUNT_4
                | Footing.MOUNT_5
            ):
                return f"Riding, on Deed {self.mount}"
            case _:
                assert_never(self)

    @classmethod
    def of(cls, travel: Travel) -> "Footing":
        if travel.mount:
            return cls(f"mount_{travel.mount}")
        return cls.WATER if travel.swimming else cls.FOOT


def with_footing(fighter: Fighter, footing: Footing) -> Fighter:
    """A new footing starts the counts of the fighter's travel afresh."""
    if footing is Footing.of(fighter.stance.travel):
        return fighter
    travel = Travel(fighter.stance.travel.at, footing.mount, footing is Footing.WATER)
    if travel.swimming:
        burden = fighter.sheet.gear.armor
        if fighter.armed:
            burden += 1
        travel = travel.but(burden=burden, wind=max(0, fighter.sheet.stats[Stat.ACTION] - burden))
    return fighter.with_stance(travel=travel)


class FighterCounter(LabelledEnum):
    """Except for ARMED, each value is the name of a field of the fighter's stance or travel."""

    DODGE = "dodge"
    SKEP_GUARD = "skep_guard"
    EQ_GUARD = "eq_guard"
    MEMORIES = "memories"
    CATCHES = "catches"
    CANCELS = "cancels"
    STEPS = "steps"
    GRAPPLES = "grapples"
    ARMED = "armed"
    WIND = "wind"
    BURDEN = "burden"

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
    FighterCounter.WIND: ("Rounds until Stamina", 12),
    FighterCounter.BURDEN: ("Burdens in the water", 12),
}


def figures(fighter: Fighter) -> dict[FighterCounter, int]:
    """Those that mean something for the fighter now."""
    stance = fighter.stance
    travel = stance.travel
    found = {each: getattr(stance, each) or 0 for each in FighterCounter if hasattr(stance, each)}
    if fighter.is_gmc:
        del found[FighterCounter.STEPS]
    if fighter.sheet.gear.weapon is not WeaponQuality.NONE:
        found[FighterCounter.ARMED] = 1 if fighter.armed else 0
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
        return fighter.with_stance(grip=Grip.IN_HAND if value else Grip.DROPPED)
    if hasattr(fighter.stance, figure):
        return fighter.with_stance(**{figure.value: value})
    return fighter.with_travel(**{figure.value: value})
