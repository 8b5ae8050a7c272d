"""The tables that the book lacks, with our defaults. Penalties are negative numbers of Steps."""

from collections.abc import Iterable
from typing import Protocol, TypeVar, assert_never

from rules.state import LabelledEnum, State
from rules.step.dice import Dice, usual_dice
from rules.step.rows import Row

# The rows that the rules look up by name, which a campaign cannot rename. A default row's name
# gives its id in stored tables and sheets, so none may ever be reworded.
EASY = "Easy"
AVERAGE = "Average"
DESPERATE = "Desperate"
HEROIC = "Heroic"
MOVING = "A moving target, for a missile"
DODGE = "Dodge"
MELEE = "Melee Weapon"
SHIELD = "Shield"
UNARMED = "Unarmed"
RANGED = "Ranged"
RUNNING = "Running"


class Attribute(LabelledEnum):
    REFLEXES = "reflexes"
    COORDINATION = "coordination"
    PHYSIQUE = "physique"
    WILL = "will"


class Style(LabelledEnum):
    """A kind of attack."""

    MELEE = "melee"
    RANGED = "ranged"
    UNARMED = "unarmed"

    @property
    def skill(self) -> str:
        return {Style.MELEE: MELEE, Style.RANGED: RANGED, Style.UNARMED: UNARMED}[self]


class DamageType(LabelledEnum):
    """What armor can be good against. Nothing is against the last."""

    BLOWS = "blows"
    MISSILES = "missiles"
    FIRE = "fire"
    OTHER = "other"


class Rung(State, frozen=True):
    dice: Dice


class Difficulty(Row, frozen=True):
    name: str
    number: int


class StepModifier(Row, frozen=True):
    name: str
    difficulty: int = 0
    steps: int = 0


class WoundLevel(Row, frozen=True):
    """The nth is both a total of n Wounds, and the least margin that deals n at once."""

    name: str
    margin: int
    steps: int
    half_move: bool = False
    days: int = 0  # of rest to drop a level; with none, the end of a scene does it


class Weapon(Row, frozen=True):
    name: str
    steps: int
    style: Style = Style.MELEE
    flat: bool = False  # its Steps are the whole damage, without Physique
    loads: bool = False  # it takes an action to load

    @property
    def harm(self) -> DamageType:
        match self.style:
            case Style.RANGED:
                return DamageType.MISSILES
            case Style.MELEE | Style.UNARMED:
                return DamageType.BLOWS
            case _:
                assert_never(self.style)


class Armor(Row, frozen=True):
    name: str
    toughness: int
    reflexes: int = 0
    coordination: int = 0
    blows: bool = True
    missiles: bool = True
    fire: bool = False

    def stops(self, harm: DamageType) -> bool:
        match harm:
            case DamageType.BLOWS:
                return self.blows
            case DamageType.MISSILES:
                return self.missiles
            case DamageType.FIRE:
                return self.fire
            case DamageType.OTHER:
                return False
            case _:
                assert_never(harm)


class Shield(Row, frozen=True):
    name: str
    block: int
    reflexes: int = 0
    coordination: int = 0
    large: bool = False  # it has no minimum against missiles


class StepSkill(Row, frozen=True):
    name: str
    attribute: Attribute


class Options(State, frozen=True):
    most_actions: int = 0  # a round; 0 is no limit
    size_changes_damage: bool = False
    cruel: bool = False  # a botched Toughness roll costs one more Wound
    attribute_points: int = 14
    skill_points: int = 10
    move: int = 10
    session_xp: int = 3
    skill_cost: int = 2  # times the new rating
    attribute_cost: int = 5


class HasName(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)


def find(rows: Iterable[N], name: str) -> N | None:
    return next((row for row in rows if row.name.casefold() == name.casefold()), None)


_SKILLS = {
    Attribute.REFLEXES: (DODGE, "Acrobatics", "Stealth"),
    Attribute.COORDINATION: (MELEE, SHIELD, UNARMED, RANGED, "Craft"),
    Attribute.PHYSIQUE: (RUNNING, "Climbing", "Swimming"),
    Attribute.WILL: ("Persuade", "Leadership", "Beg", "Notice", "Lore", "Healing"),
}


class Tables(State, frozen=True):
    ladder: tuple[Rung, ...] = tuple(Rung(usual_dice(step)) for step in range(1, 13))
    difficulties: tuple[Difficulty, ...] = (
        Difficulty(EASY, 2),
        Difficulty(AVERAGE, 4),
        Difficulty("Hard", 7),
        Difficulty("Formidable", 10),
        Difficulty(DESPERATE, 12),
        Difficulty(HEROIC, 15),
        Difficulty("Legendary", 20),
    )
    modifiers: tuple[StepModifier, ...] = (
        StepModifier("Good tools or help", -1),
        StepModifier("Dim light", 1),
        StepModifier("Poor footing", 1),
        StepModifier("Half cover", 2),
        StepModifier("Medium range", 2),
        StepModifier(MOVING, 2),
        StepModifier("Darkness", 4),
        StepModifier("Heavy cover", 4),
        StepModifier("Long range", 4),
    )
    wounds: tuple[WoundLevel, ...] = (
        WoundLevel("Stunned", 1, -1),
        WoundLevel("Injured", 4, -1, days=1),
        WoundLevel("Wounded", 7, -2, days=3),
        WoundLevel("Crippled", 10, -3, half_move=True, days=7),
        WoundLevel("Incapacitated", 13, -3, half_move=True, days=14),
        WoundLevel("Dead", 16, 0),
    )
    weapons: tuple[Weapon, ...] = (
        Weapon(UNARMED, 0, Style.UNARMED),
        Weapon("Dagger", 1),
        Weapon("Club", 2),
        Weapon("Spear", 2),
        Weapon("Sword", 3),
        Weapon("Axe", 3),
        Weapon("Two-handed weapon", 4),
        Weapon("Sling", 1, Style.RANGED),
        Weapon("Bow", 2, Style.RANGED),
        Weapon("Longbow", 3, Style.RANGED),
        Weapon("Crossbow", 7, Style.RANGED, flat=True, loads=True),
    )
    armor: tuple[Armor, ...] = (
        Armor("Leather", 1, fire=True),
        Armor("Chain", 3, -1),
        Armor("Plate", 6, -2, -1),
    )
    shields: tuple[Shield, ...] = (
        Shield("Buckler", 0),
        Shield("Round shield", 1),
        Shield("Kite shield", 2, -1),
        Shield("Tower shield", 3, -1, -1, large=True),
    )
    skills: tuple[StepSkill, ...] = tuple(
        StepSkill(name, attribute) for attribute, names in _SKILLS.items() for name in names
    )
    options: Options = Options()

    def dice(self, step: int) -> Dice:
        """Above the ladder's last rung, the usual rule goes on."""
        return self.ladder[step - 1].dice if 0 < step <= len(self.ladder) else usual_dice(step)

    def difficulty(self, name: str) -> int:
        return required(self.difficulties, name).number

    def hardest_met(self, total: int) -> Difficulty | None:
        met = (each for each in self.difficulties if each.number <= total)
        return max(met, key=lambda each: each.number, default=None)


def required(rows: Iterable[N], name: str) -> N:
    """A row that no house table may be without."""
    row = find(rows, name)
    assert row, name
    return row


DEFAULTS = Tables()
