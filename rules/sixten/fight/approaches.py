"""What a fighter can declare for a round, and which Skill is then rolled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.sixten import pools
from rules.sixten.fight.uses import USES, Use
from rules.sixten.sheet import Flaw, Gmc, Sheet
from rules.sixten.skills import FIELDS, CategoryKind, HouseCategory, RollSpec, Skill, Stat
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import SkillAndCategory, TargetKind, Task
from rules.sixten.tasks.catalog import TASKS
from rules.state import LabelledEnum


class Group(LabelledEnum):
    FIGHT = "fight"
    ARGUE = "argue"
    MOVE = "move"
    OTHER = "other"
    BY_DEED = "by_deed"
    BY_THOUGHT = "by_thought"
    BY_FEELING = "by_feeling"

    @property
    def label(self) -> str:
        trait = self.partition("by_")[2]
        return f"Something else, by {trait.title()}" if trait else super().label


BY_TRAIT = {
    Stat.ACTION: Group.BY_DEED,
    Stat.INTUITION: Group.BY_THOUGHT,
    Stat.COMPOSURE: Group.BY_FEELING,
}


@dataclass(frozen=True)
class Approach:
    key: str
    name: str
    group: Group
    use: Use  # what its sets do unless the player says otherwise
    ways: tuple[SkillAndCategory, ...] = ()  # with none, there is no roll
    task: Task | None = None
    choices: dict[str, str] = field(default_factory=dict)
    category: HouseCategory | None = None

    @property
    def aim(self) -> TargetKind:
        by_task = self.use is Use.TASK or self.key == "resist"
        return self.task.aim if self.task and by_task else USES[self.use].aim

    @property
    def stand_ins(self) -> tuple[Skill, ...]:
        return self.task.stand_ins if self.task else ()

    @property
    def one_set(self) -> bool:
        """It has one outcome, however many sets come up."""
        return bool(self.use is Use.TASK and self.task and (self.task.best or self.choices))

    @property
    def is_kept(self) -> bool:
        """Whether it is the fighter's default in the next round too."""
        goes_on = self.key in ("sprint", "run", "keep", "rescue")
        return goes_on or self.group in (Group.FIGHT, Group.ARGUE)


def _from_task(task: str, group: Group, use: Use, name: str = "", key: str = "") -> Approach:
    found = TASKS[task]
    return Approach(key or task, name or found.name, group, use, found.ways, found)


def _performance(key: str, name: str, option: str) -> Approach:
    task = TASKS["perform"]
    return Approach(key, name, Group.OTHER, Use.TASK, task.ways, task, {"to": option})


def _something_else(key: str, ways: tuple[SkillAndCategory, ...]) -> Approach:
    """Whatever else a GMC does. Naming its Skill or category lets a Flaw in that apply."""
    skill, category = ways[0]
    name = f"{(category or skill).label}: something else"
    return Approach(key, name, BY_TRAIT[skill.stat], Use.OTHER, ways)


def of_category(category: HouseCategory) -> Approach:
    """The GM judges what its sets come to."""
    ways = ((category.skill, category),)
    key = f"house_{category.value}"
    return Approach(key, category.label, Group.OTHER, Use.OTHER, ways, category=category)


# The tasks that fit into a round. Those that take hours are rolled as their bare category.
QUICK = """lift preen dance throw roguery stealth notice spot reason love hate treat_poison antidote
    identify language recall tale"""

_NAMED = [
    _from_task("battle", Group.FIGHT, Use.ATTACK, "Battle"),
    _from_task("archery", Group.FIGHT, Use.SHOOT),
    _from_task("pummel", Group.FIGHT, Use.PUMMEL, "Pummel, with fists"),
    _from_task("pummel", Group.FIGHT, Use.BLUDGEON, "Pummel, with a bludgeon", "bludgeon"),
    _from_task("throw_at", Group.FIGHT, Use.THROW, "Throw weapons"),
    _from_task("throw_at", Group.FIGHT, Use.HURL, "Throw coarse things", "hurl"),
    _from_task("dodge", Group.FIGHT, Use.DODGE),
    _from_task("catch", Group.FIGHT, Use.CATCH),
    _from_task("argue", Group.ARGUE, Use.ARGUE, "Reason, against Skep"),
    _from_task("persuade", Group.ARGUE, Use.PERSUADE, "Persuade, against Eq"),
    _from_task("resist", Group.ARGUE, Use.DEFEND),
    _from_task("stamina", Group.MOVE, Use.RUN),
    _from_task("run", Group.MOVE, Use.RUN),
    Approach("keep", "Keep the pace", Group.MOVE, Use.PASS),
    Approach("sprint", "Sprint", Group.MOVE, Use.PASS),
    _from_task("bolt", Group.MOVE, Use.RIDE),
    _from_task("swim", Group.MOVE, Use.SWIM, "Swim"),
    _from_task("swim", Group.MOVE, Use.HOLD, "Swim, holding someone up", "rescue"),
    _from_task("climb", Group.MOVE, Use.CLIMB),
    Approach("clamber", "Climb a foot, untrained", Group.MOVE, Use.PASS),
    _from_task("jump", Group.MOVE, Use.JUMP),
    _from_task("balance", Group.MOVE, Use.BALANCE),
    Approach("edge", "Edge along a foot, untrained", Group.MOVE, Use.PASS),
    Approach("hold", "Hold back", Group.MOVE, Use.PASS),
    _from_task("first_aid", Group.OTHER, Use.HEAL),
    *(_from_task(task, Group.OTHER, Use.TASK) for task in QUICK.split()),
    _performance("cheer", "Perform, to cheer them", option_codes.CHEER),
    _performance("sadden", "Perform, to sadden them", option_codes.SADDEN),
    _performance("amuse", "Perform, to amuse them", option_codes.AMUSE),
]
_BARE_CATEGORIES = [
    Approach(f"{skill}_{each}", each.label, Group.OTHER, Use.OTHER, ((skill, each),))
    for skill, fields in FIELDS.items()
    for each in fields
    if not any((skill, each) in approach.ways for approach in _NAMED)
]
_TRAIT_KEYS = {Skill.ATHLETICS: "deed", Skill.OBSERVATION: "thought", Skill.PERSUASION: "feeling"}
_TRAITS = [
    *(_something_else(_TRAIT_KEYS.get(each, f"else_{each}"), ((each, None),)) for each in Skill),
    *(
        _something_else(
            f"else_{each}", tuple((skill, each) for skill in FIELDS if each in FIELDS[skill])
        )
        for each in CategoryKind
    ),
]
APPROACHES = {approach.key: approach for approach in (*_NAMED, *_BARE_CATEGORIES, *_TRAITS)}


_BARE_KEYS = {approach.key for approach in _BARE_CATEGORIES}


def known(sheet: Sheet, house: Iterable[HouseCategory | None] = ()) -> dict[str, Approach]:
    """The book's, and one for each house category that is given or that the sheet names."""
    named = sheet.flaws if isinstance(sheet, Gmc) else sheet.categories
    categories = (*house, *(each.field for each in named))
    own = [of_category(each) for each in categories if isinstance(each, HouseCategory)]
    return APPROACHES | {each.key: each for each in own} if own else APPROACHES


def is_for(approach: Approach, sheet: Sheet) -> bool:
    """Most tasks are read from a PC's Skills, so the GM says what a GMC's come to."""
    if isinstance(sheet, Gmc):
        if approach.use is Use.TASK:
            return approach.key == "throw"
        return approach.key not in _BARE_KEYS and approach.key not in ("resist", "clamber")
    return approach.group not in BY_TRAIT.values()


def is_trained(sheet: Sheet, way: SkillAndCategory) -> bool:
    """A GMC has every category that is not a Flaw."""
    skill, category = way
    if category is None:
        return True
    if isinstance(sheet, Gmc):
        return Flaw(skill, category) not in sheet.flaws
    return sheet.owns(skill, category)


def is_flawed(sheet: Sheet, approach: Approach) -> bool:
    """Whether a GMC's Flaw in a Skill or a category cuts the pulls for it."""
    return isinstance(sheet, Gmc) and any(
        Flaw(skill) in sheet.flaws or Flaw(skill, category) in sheet.flaws
        for skill, category in approach.ways
    )


def roll_spec_of(
    sheet: Sheet, approach: Approach, stand_in: Skill | None = None
) -> RollSpec | None:
    """Of the Skills that serve and are not banned, a PC rolls the better, and a GMC the flawed."""
    return roll_spec_keeping(sheet, approach, stand_in, None)


def roll_spec_keeping(
    sheet: Sheet, approach: Approach, stand_in: Skill | None, rolled: Skill | None
) -> RollSpec | None:
    """As `roll_spec_of`, but a Skill that has been `rolled` stays."""
    task = approach.task.key if approach.task else ""
    trials = [
        RollSpec(*way, task, stand_in)
        for way in approach.ways
        if stand_in or isinstance(sheet, Gmc) or is_trained(sheet, way)
    ]
    if not isinstance(sheet, Gmc):
        return pools.best(sheet, trials, rolled)
    return min(
        pools.usable(sheet, trials, rolled),
        key=lambda each: (
            is_trained(sheet, (each.skill, each.field)) and Flaw(each.skill) not in sheet.flaws
        ),
        default=None,
    )
