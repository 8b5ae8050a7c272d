"""A roll against a difficulty, a Will test, and contests."""

from fractions import Fraction

from msgspec import UNSET, UnsetType

from rules.errors import RuleError
from rules.state import LabelledEnum, State
from rules.step import odds, steps
from rules.step.dice import Throw
from rules.step.hazards import Hazard
from rules.step.rows import Row, latest, original
from rules.step.sheet import StepCondition, StepSheet
from rules.step.steps import Step
from rules.step.tables import Attribute, StepModifier, Tables, find

_WILL_TRAIT = "Will"  # stored as a task's `trait`, and matched to the Attribute's value


class StepTaskKind(LabelledEnum):
    TASK = "task"
    HORROR = "horror"
    PAIN = "pain"
    CONCENTRATION = "concentration"
    CONTEST = "contest"
    SOCIAL = "social"
    MAGIC = "magic"
    WILLS = "wills"
    TOUGHNESS = "toughness"

    @property
    def label(self) -> str:
        if self in WILL_TESTS:
            return f"{self.title()} test"
        named = {
            StepTaskKind.SOCIAL: "Social attack",
            StepTaskKind.MAGIC: "Magic attack",
            StepTaskKind.WILLS: "Contest of Wills",
        }
        return named.get(self, self.title())


WILL_TESTS = (StepTaskKind.HORROR, StepTaskKind.PAIN, StepTaskKind.CONCENTRATION)
CONTESTS = (StepTaskKind.CONTEST, StepTaskKind.SOCIAL, StepTaskKind.MAGIC, StepTaskKind.WILLS)
AFFLICTIONS = {
    StepTaskKind.HORROR: StepCondition("Horrified", -1, for_the_scene=True),
    StepTaskKind.PAIN: StepCondition("In pain", -1),
}


class StepTask(State, frozen=True):
    kind: StepTaskKind = StepTaskKind.TASK
    trait: str = _WILL_TRAIT
    attribute: Attribute | None = None  # if not the Skill's own
    fallback: Attribute | None = None  # should the campaign drop the Skill before it is rolled
    difficulty: int | None = None  # with none, the GM judges the total
    hidden: bool = False  # the difficulty is for the GM to know
    modifiers: tuple[StepModifier, ...] = ()
    note: str = ""
    defending: bool = False
    hazard: Hazard | None = None
    skill: str | UnsetType = UNSET  # the id of the Skill, unless `trait` gives it
    offstage: bool | UnsetType = UNSET  # the roller is a GMC in no scene, and is not named

    @property
    def name(self) -> str:
        if self.kind in (StepTaskKind.TASK, StepTaskKind.CONTEST, StepTaskKind.SOCIAL):
            return f"{self.attribute.label} + {self.trait}" if self.attribute else self.trait
        return self.kind.label

    @property
    def against(self) -> int | None:
        if self.difficulty is None:
            return None
        return max(1, self.difficulty + sum(each.difficulty for each in self.modifiers))

    @property
    def needed(self) -> int | None:
        """A Will test has to exceed its difficulty."""
        against = self.against
        if against is None:
            return None
        return against + 1 if self.kind in WILL_TESTS else against

    @property
    def is_forced(self) -> bool:
        """It happens to the character, so it is rolled even at Step 0."""
        return self.defending or self.kind in (*WILL_TESTS, StepTaskKind.TOUGHNESS)

    def step(self, sheet: StepSheet, tables: Tables, *more: steps.Part) -> Step:
        if self.hazard:
            return steps.toughness(sheet, tables, self.hazard.harm)
        parts = [(each.name, each.steps) for each in self.modifiers]
        if self.fallback and not find(sheet.every_skill(tables), self.trait):
            return steps.step_for(sheet, tables, self.attribute or self.fallback, *parts, *more)
        return steps.step_for(sheet, tables, self.trait, *parts, *more, attribute=self.attribute)

    def pinned(self, sheet: StepSheet, tables: Tables) -> "StepTask":
        skill = find(sheet.every_skill(tables), self.trait)
        return self.but(fallback=skill.attribute, skill=skill.id) if skill else self

    def renamed(self, sheet: StepSheet, tables: Tables) -> "StepTask":
        """A pinned task, with its Skill's name and its modifiers as the tables now have them."""
        task = self.but(modifiers=tuple(latest(tables.modifiers, each) for each in self.modifiers))
        if self.fallback is None:
            return task
        skill = original(sheet.every_skill(tables), Row(name=self.trait, id=self.skill))
        return task.but(trait=skill.name, skill=skill.id) if skill else task

    def why_not(self, sheet: StepSheet, step: Step) -> str:
        if self.is_forced:
            return ""
        if sheet.helpless:
            return "They are in no state to act."
        return "" if step.dice else "That is Step 0, which cannot act."

    def chance(self, step: Step) -> Fraction | None:
        return None if self.needed is None else odds.chance(step.dice, self.needed)

    def passed(self, throw: Throw) -> bool | None:
        if self.needed is None:
            return False if throw.botch else None
        return throw.meets(self.needed)

    def verdict(self, throw: Throw, tables: Tables) -> str:
        passed = self.passed(throw)
        if passed is None:
            met = tables.hardest_met(throw.total - sum(each.difficulty for each in self.modifiers))
            reach = f"Enough for {met.name}" if met else "Short of any difficulty"
            return f"{reach}, with a critical" if throw.critical else reach
        if passed:
            return "A critical success" if throw.critical else "A success"
        if throw.critical and self.kind not in WILL_TESTS:
            return "A failure, but a critical: it looks good, and costs nothing to try again"
        cost = ": −1 Step" if self.kind in AFFLICTIONS else ""
        return f"A botch{cost}" if throw.botch else f"A failure{cost}"

    def aftermath(self, sheet: StepSheet, throw: Throw, secret: bool = False) -> StepSheet:
        if self.kind not in AFFLICTIONS or self.passed(throw):
            return sheet
        affliction = AFFLICTIONS[self.kind]
        had = find(sheet.conditions, affliction.name)
        is_known = had is not None and not had.secret  # and the table would see it vanish
        if secret and not is_known:
            affliction = affliction.but(secret=True)
        return sheet.with_condition(affliction)


def check(task: StepTask) -> None:
    if task.kind in WILL_TESTS and task.difficulty is None:
        raise RuleError(f"A {task.kind.label} needs a difficulty.", "difficulty")


def sides(attack: StepTask, defence: str) -> tuple[StepTask, StepTask]:
    """What each rolls in a contest. In all but a plain one, the defender has only Will."""
    if attack.kind in (StepTaskKind.MAGIC, StepTaskKind.WILLS):
        attack = attack.but(trait=_WILL_TRAIT, attribute=None)
    trait = (defence or attack.trait) if attack.kind is StepTaskKind.CONTEST else _WILL_TRAIT
    return attack.but(difficulty=None), StepTask(
        attack.kind, trait, note=attack.note, defending=True
    )


class Degree(LabelledEnum):
    PLAIN = "plain"
    PRONOUNCED = "pronounced"
    REDUCED = "reduced"


class ContestOutcome(State, frozen=True):
    attacker_wins: bool | None  # None for a tie that nobody takes
    degree: Degree = Degree.PLAIN


def contest(kind: StepTaskKind, attack: Throw, defence: Throw) -> ContestOutcome:
    """A tied contest of Will goes to the defender."""
    if attack.contested == defence.contested and kind is StepTaskKind.CONTEST:
        return ContestOutcome(None)
    wins = attack.contested > defence.contested
    winner, loser = (attack, defence) if wins else (defence, attack)
    pronounced = winner.critical or loser.botch
    reduced = loser.critical
    if pronounced == reduced:
        return ContestOutcome(wins, Degree.PLAIN)
    return ContestOutcome(wins, Degree.PRONOUNCED if pronounced else Degree.REDUCED)
