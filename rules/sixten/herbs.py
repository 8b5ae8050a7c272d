"""The herbs, and the charts of where they grow."""

from collections.abc import Sequence

from rules.sixten.house.effect import HouseEffect
from rules.sixten.house.entry import HouseEntry
from rules.state import LabelledEnum, State


class Terrain(LabelledEnum):
    PLAINS = "plains"
    SWAMP = "swamp"
    COASTLINE = "coastline"
    DESERT = "desert"
    MOUNTAINS = "mountains"


class Herb(LabelledEnum):
    SALAD = "salad"
    MILD_INTOXICANT = "mild_intoxicant"
    FEVER_REDUCER = "fever_reducer"
    EMETIC = "emetic"
    FALSE_INTOXICANT = "false_intoxicant"
    STRONG_INTOXICANT = "strong_intoxicant"
    DEATH_TRANCE_POISON = "death_trance_poison"
    VALUABLE_SPICES = "valuable_spices"
    PAINKILLER = "painkiller"
    CHOW_WEED = "chow_weed"
    BLOOD_CLEANSER = "blood_cleanser"
    SOPORIFIC = "soporific"
    DESERT_STIMULANT = "desert_stimulant"
    HALLUCINOGEN = "hallucinogen"
    DEPRESSANT = "depressant"
    MAGIC_ROOT = "magic_root"
    POISON = "poison"
    MOUNTAIN_STIMULANT = "mountain_stimulant"
    MUZZY_LEAVES = "muzzy_leaves"

    @property
    def lore(self) -> "HerbDefinition":
        return HERBS[self]


class HerbDefinition(State, frozen=True):
    terrain: Terrain
    faces: tuple[int, ...]
    text: str
    prices: tuple[int, ...] = ()  # in shells a dose
    medicinal: bool = False


class HouseHerb(HouseEntry, frozen=True, kw_only=True):
    terrain: Terrain
    faces: tuple[int, ...] = ()  # on these it takes the place of the book's herb in the chart
    effects: tuple[HouseEffect, ...] = ()
    minutes: int = 0  # how long it works
    prices: tuple[int, ...] = ()
    medicinal: bool = False

    @property
    def lore(self) -> HerbDefinition:
        return HerbDefinition(self.terrain, self.faces, self.text, self.prices, self.medicinal)


AnyHerb = Herb | HouseHerb


class HerbStock(State, frozen=True):
    herb: HouseHerb
    doses: int


FOOD = (Herb.SALAD, Herb.CHOW_WEED)  # a dose of either is a thin meal
MEALS_A_DAY = 3  # thin meals that make a day's food

NOTICED = " Slipped into food or drink, it can be noticed with Observation."

HERBS = {
    Herb.SALAD: HerbDefinition(Terrain.PLAINS, (1,), "One thin meal."),
    Herb.MILD_INTOXICANT: HerbDefinition(
        Terrain.PLAINS,
        (2, 3),
        "Five to ten minutes of amusement, unless you are Enraged or Sullen.",
    ),
    Herb.FEVER_REDUCER: HerbDefinition(
        Terrain.PLAINS,
        (4, 5),
        "Each dose adds 1d10 to Medicine against a fever.",
        (2, 3),
        medicinal=True,
    ),
    Herb.EMETIC: HerbDefinition(
        Terrain.PLAINS,
        (6,),
        "Roll Stamina or vomit, which rids you of other herbs and costs 1d10 on Action rolls for "
        "an hour.",
        medicinal=True,
    ),
    Herb.FALSE_INTOXICANT: HerbDefinition(
        Terrain.SWAMP,
        (1, 2, 3),
        "Only Herbalism tells it from the Strong Intoxicant. It costs 1d6 Skep, and 1d6 on "
        "Intuition rolls for 1d10 hours.",
    ),
    Herb.STRONG_INTOXICANT: HerbDefinition(
        Terrain.SWAMP, (4, 5), "Rhapsodic for 1d6 hours, then Sullen for one."
    ),
    Herb.DEATH_TRANCE_POISON: HerbDefinition(
        Terrain.SWAMP,
        (6,),
        "Roll Stamina or lie as if dead for 10+1d10 hours. Resisting costs 1d10 on Action rolls "
        "for a day, with a new roll every 2–3 hours, unless Medicine treats it.",
    ),
    Herb.VALUABLE_SPICES: HerbDefinition(
        Terrain.COASTLINE, (1, 2), "Tasty, and good to sell.", (1,)
    ),
    Herb.PAINKILLER: HerbDefinition(
        Terrain.COASTLINE, (3,), "Restores 1 HP, once a scene.", medicinal=True
    ),
    Herb.CHOW_WEED: HerbDefinition(Terrain.COASTLINE, (4,), "Each dose is a thin meal."),
    Herb.BLOOD_CLEANSER: HerbDefinition(
        Terrain.COASTLINE, (5, 6), "One dose adds 1d6 to first aid.", medicinal=True
    ),
    Herb.SOPORIFIC: HerbDefinition(
        Terrain.DESERT, (1,), "Roll one d6 with Action, or sleep for 1d6 hours.", medicinal=True
    ),
    Herb.DESERT_STIMULANT: HerbDefinition(
        Terrain.DESERT, (2, 3, 4), "Be Enraged, or lose half your Eq."
    ),
    Herb.HALLUCINOGEN: HerbDefinition(
        Terrain.DESERT,
        (5,),
        "An hour of visions, then a d6. On 1–3 you lose half your Eq, regain all Skep and are "
        "Sullen. On 4–6 you lose half your Skep, regain all Eq and are Smug." + NOTICED,
    ),
    Herb.DEPRESSANT: HerbDefinition(Terrain.DESERT, (6,), "Sullen now, and in your next scene."),
    Herb.MAGIC_ROOT: HerbDefinition(
        Terrain.MOUNTAINS, (1,), "See and speak with spirits for the scene."
    ),
    Herb.POISON: HerbDefinition(
        Terrain.MOUNTAINS,
        (2,),
        "Half your HP in the first hour unless you roll Stamina, and half in the second unless you "
        "are treated. Then −1d6/−1d10 on everything, until the third hour takes 1d6 HP and kills "
        "below 0." + NOTICED,
    ),
    Herb.MOUNTAIN_STIMULANT: HerbDefinition(
        Terrain.MOUNTAINS, (3, 4), "+1d10 to Observation for the scene, for half your Eq."
    ),
    Herb.MUZZY_LEAVES: HerbDefinition(
        Terrain.MOUNTAINS,
        (5, 6),
        "One dose costs 1d10 Skep, and a second brings 1d6 hours of sleep." + NOTICED,
    ),
}


def found_in(terrain: Terrain, d6: int, house: Sequence[HouseHerb] = ()) -> AnyHerb:
    herbs: tuple[AnyHerb, ...] = (*house, *Herb)
    return next(herb for herb in herbs if herb.lore.terrain is terrain and d6 in herb.lore.faces)


def looks_like(herb: AnyHerb) -> AnyHerb:
    """To someone who has not made a Herbalism roll."""
    return Herb.STRONG_INTOXICANT if herb is Herb.FALSE_INTOXICANT else herb
