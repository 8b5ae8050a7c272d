"""Stats, Skills and the categories of the specific Skills."""

from rules.sixten.house.entry import HouseEntry
from rules.state import LabelledEnum, State

MAX_STAT = 5
MAX_SKILL = 10
MAX_CATEGORIES = 10


class Stat(LabelledEnum):
    ACTION = "action"
    COMPOSURE = "composure"
    INTUITION = "intuition"

    @property
    def trait(self) -> str:
        """What a GMC has in this Stat's place."""
        return {Stat.ACTION: "Deed", Stat.COMPOSURE: "Feeling", Stat.INTUITION: "Thought"}[self]


class Skill(LabelledEnum):
    BATTLE = "battle"
    ATHLETICS = "athletics"
    GRACE = "grace"
    PERSUASION = "persuasion"
    LOVE = "love"
    HATE = "hate"
    OBSERVATION = "observation"
    REASON = "reason"
    EDUCATION = "education"

    @property
    def stat(self) -> Stat:
        return next(stat for stat, skills in SKILLS.items() if self in skills)


SKILLS = {
    Stat.ACTION: (Skill.BATTLE, Skill.ATHLETICS, Skill.GRACE),
    Stat.COMPOSURE: (Skill.PERSUASION, Skill.LOVE, Skill.HATE),
    Stat.INTUITION: (Skill.OBSERVATION, Skill.REASON, Skill.EDUCATION),
}

GISTS: dict[Stat | Skill, str] = {
    Stat.ACTION: "The body",
    Stat.COMPOSURE: "The heart",
    Stat.INTUITION: "The mind",
    Skill.BATTLE: "Fight up close",
    Skill.ATHLETICS: "Run, swim, lift",
    Skill.GRACE: "Shoot, sneak",
    Skill.PERSUASION: "Sway people",
    Skill.LOVE: "Protect yours",
    Skill.HATE: "Hurt your foes",
    Skill.OBSERVATION: "Notice, track",
    Skill.REASON: "Think, argue",
    Skill.EDUCATION: "Heal, craft, sail",
}

MAX_SLOTS = {Skill.LOVE: 10, Skill.HATE: 10, Skill.OBSERVATION: 5}


class CategoryKind(LabelledEnum):
    """What a category covers."""

    ARCHERY = "archery"
    ASTRONOMY = "astronomy"
    BALANCE = "balance"
    CATCH = "catch"
    CLIMB = "climb"
    CRAFT = "craft"
    DANCE = "dance"
    DODGE = "dodge"
    GEOGRAPHY = "geography"
    HERBALISM = "herbalism"
    JUMP = "jump"
    LANGUAGE = "language"
    LEGENDRY = "legendry"
    LIFT = "lift"
    MEDICINE = "medicine"
    PERFORMANCE = "performance"
    PREEN = "preen"
    PUMMEL = "pummel"
    REPAIR = "repair"
    RIDE = "ride"
    ROGUERY = "roguery"
    RUN = "run"
    SAILING = "sailing"
    STAMINA = "stamina"
    STEALTH = "stealth"
    SWIM = "swim"
    THROW = "throw"

    @property
    def takes_subject(self) -> bool:
        return self in (CategoryKind.LANGUAGE, CategoryKind.CRAFT)


class HouseCategory(HouseEntry, frozen=True, kw_only=True):
    skill: Skill

    @property
    def takes_subject(self) -> bool:
        return False


AnyCategoryKind = CategoryKind | HouseCategory


def fields(names: str) -> tuple[CategoryKind, ...]:
    return tuple(CategoryKind(name) for name in names.split())


FIELDS = {
    Skill.ATHLETICS: fields("climb dodge jump lift preen pummel run stamina swim throw"),
    Skill.GRACE: fields("archery balance catch climb dance dodge ride roguery stealth throw"),
    Skill.EDUCATION: fields(
        "astronomy craft geography herbalism language legendry medicine performance repair sailing"
    ),
}


class Category(State, frozen=True):
    skill: Skill
    field: AnyCategoryKind
    subject: str = ""

    def __str__(self) -> str:
        return f"{self.field.label} ({self.subject})" if self.subject else self.field.label

    @property
    def key(self) -> tuple[Skill, str, str]:
        """What stays the same through any edit of a house category."""
        return self.skill, self.field.value, self.subject


class RollSpec(State, frozen=True):
    """What a roll is for: a Skill, perhaps in a category and a task, perhaps with a stand-in."""

    skill: Skill
    field: AnyCategoryKind | None = None
    task: str = ""
    stand_in: Skill | None = None

    @property
    def rolled(self) -> Skill:
        """The Skill that gives the d6s, and that collisions and Gifts attach to."""
        return self.stand_in or self.skill

    @property
    def counts_as(self) -> Skill | None:
        """The Skill whose modifiers and bans touch the roll."""
        return self.skill


class StatRollSpec(RollSpec, frozen=True):
    """A roll in no Skill, whose `skill` only names the Stat. It is stored as a plain `RollSpec`."""

    @property
    def counts_as(self) -> None:
        return None


class Scope(State, frozen=True, omit_defaults=True):
    """The rolls that a modifier or a ban touches. With nothing set, all of them."""

    stat: Stat | None = None
    skill: Skill | None = None
    field: AnyCategoryKind | None = None
    task: str = ""

    def __str__(self) -> str:
        if self.task:
            return self.task.replace("_", " ")
        named = self.field or self.skill or self.stat
        return named.label if named else "all"

    def covers(self, trial: RollSpec) -> bool:
        return (
            self.stat in (None, trial.skill.stat)
            and self.skill in (None, trial.counts_as)
            and self.field in (None, trial.field)
            and self.task in ("", trial.task)
        )


def doubled(categories: tuple[Category, ...]) -> list[CategoryKind]:
    """Those owned under both Athletics and Grace, where the better is rolled unless banned."""
    owned = [category.field for category in categories if not category.subject]
    return [field for field in CategoryKind if owned.count(field) > 1]
