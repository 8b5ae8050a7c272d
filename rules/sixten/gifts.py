"""The fifteen Gifts, in the order of the creation chart (2 to 16)."""

from rules.sixten.dice import Pool
from rules.sixten.house.effect import HouseEffect
from rules.sixten.house.entry import HouseEntry
from rules.sixten.skills import AnyCategoryKind, CategoryKind, Skill
from rules.state import LabelledEnum, State


class Gift(LabelledEnum):
    BINDING_INSIGHT = "binding_insight"
    BRACE_YOURSELF = "brace_yourself"
    DELIBERATE_MADNESS = "deliberate_madness"
    IRRESISTIBLE = "irresistible"
    PAINS_SWIFT_LESSON = "pains_swift_lesson"
    PASSION = "passion"
    CRUEL_EYE = "cruel_eye"
    DOWN_TO_EARTH = "down_to_earth"
    BACK_TO_INITIAL_PREMISES = "back_to_initial_premises"
    EXHILARATION = "exhilaration"
    RED_MIST = "red_mist"
    HISTRIONICS = "histrionics"
    ALL_OR_NOTHING = "all_or_nothing"
    BIDE_YOUR_TIME = "bide_your_time"
    PRIDE_IN_HELP = "pride_in_help"

    @property
    def label(self) -> str:
        return GIFTS[self].name

    @property
    def text(self) -> str:
        return GIFTS[self].text


class GiftDefinition(State, frozen=True):
    name: str
    skill: Skill
    text: str
    field: CategoryKind | None = None
    costs_d6: bool = False


class GiftMoment(LabelledEnum):
    """When a house Gift is offered."""

    BEFORE_ROLL = "before_roll"
    AFTER_SUCCESS = "after_success"
    AFTER_SIX = "after_six"  # a set whose d6 shows 6
    AFTER_TEN = "after_ten"
    AFTER_PERFECT = "after_perfect"  # a 6/10
    AFTER_COLLISION = "after_collision"
    ANY_TIME = "any_time"  # with no roll


class GiftPrice(State, frozen=True, omit_defaults=True):
    """What each use costs."""

    xp: int = 0
    hp: int = 0
    eq: int = 0
    skep: int = 0


class HouseGift(HouseEntry, frozen=True, kw_only=True):
    skill: Skill
    field: AnyCategoryKind | None = None
    moment: GiftMoment = GiftMoment.BEFORE_ROLL
    dice: Pool = Pool()  # added to the roll that it is declared with, or taken from it
    price: GiftPrice = GiftPrice()
    effects: tuple[HouseEffect, ...] = ()
    once_a_scene: bool = False


AnyGift = Gift | HouseGift

GIFTS = {
    Gift.BINDING_INSIGHT: GiftDefinition(
        "Binding Insight", Skill.EDUCATION, "A 6/10 on Education restores 1 Skep, once a scene."
    ),
    Gift.BRACE_YOURSELF: GiftDefinition(
        "Brace Yourself",
        Skill.BATTLE,
        "Roll Battle with a d6 less and get 1 HP back at once, once a scene.",
        costs_d6=True,
    ),
    Gift.DELIBERATE_MADNESS: GiftDefinition(
        "Deliberate Madness",
        Skill.OBSERVATION,
        "Fix someone or something here in an open memory slot, and be Enraged at once.",
    ),
    Gift.IRRESISTIBLE: GiftDefinition(
        "Irresistible",
        Skill.PERSUASION,
        "After a 6/10 on Persuasion, +1d10 if your very next roll is Persuasion too.",
    ),
    Gift.PAINS_SWIFT_LESSON: GiftDefinition(
        "Pain’s Swift Lesson",
        Skill.ATHLETICS,
        "After an Athletics collision, +1d10 if your very next roll is Athletics too.",
    ),
    Gift.PASSION: GiftDefinition(
        "Passion",
        Skill.LOVE,
        "After a 6/10 with Love standing in, +1d10 if it stands in for that Skill again at once.",
    ),
    Gift.CRUEL_EYE: GiftDefinition(
        "Cruel Eye",
        Skill.GRACE,
        "An arrow whose d6 shows 6 does 1 more damage.",
        CategoryKind.ARCHERY,
    ),
    Gift.DOWN_TO_EARTH: GiftDefinition(
        "Down to Earth",
        Skill.OBSERVATION,
        "An Observation set whose d10 shows 10 restores 1 Skep, once a scene.",
    ),
    Gift.BACK_TO_INITIAL_PREMISES: GiftDefinition(
        "Back to Initial Premises",
        Skill.REASON,
        "Turn a Reason collision into a plain failure, which teaches you nothing.",
    ),
    Gift.EXHILARATION: GiftDefinition(
        "Exhilaration", Skill.ATHLETICS, "Pay 1 XP with an Athletics roll to be Bold at once."
    ),
    Gift.RED_MIST: GiftDefinition(
        "Red Mist",
        Skill.HATE,
        "With Hate standing in, put another fighter in an open Hate slot: +1d6 on your next roll.",
    ),
    Gift.HISTRIONICS: GiftDefinition(
        "Histrionics",
        Skill.PERSUASION,
        "When a Persuasion set costs someone Eq, pay 1 Eq to make it cost 1 more.",
    ),
    Gift.ALL_OR_NOTHING: GiftDefinition(
        "All or Nothing", Skill.GRACE, "Roll Grace with +1d10, and keep only one set."
    ),
    Gift.BIDE_YOUR_TIME: GiftDefinition(
        "Bide Your Time",
        Skill.BATTLE,
        "Roll Battle with a d6 less now, for +1d6 if your very next roll is Battle too.",
        costs_d6=True,
    ),
    Gift.PRIDE_IN_HELP: GiftDefinition(
        "Pride in Help",
        Skill.EDUCATION,
        "A Medicine set whose d6 shows 6 restores 1 of your own Eq, once a scene.",
        CategoryKind.MEDICINE,
    ),
}
