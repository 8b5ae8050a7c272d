"""What a fighter can declare for a round, and which Skill she then rolls."""

from dataclasses import dataclass, field

from rules.sixten.fight.uses import USES, Use
from rules.sixten.sheet import Flaw, Gmc, Sheet
from rules.sixten.skills import FIELDS, RollSpec, Skill
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import SkillAndCategory, TargetKind, Task
from rules.sixten.tasks.catalog import TASKS
from rules.state import LabelledEnum


class Group(LabelledEnum):
    FIGHT = "fight"
    ARGUE = "argue"
    MOVE = "move"
    OTHER = "other"


@dataclass(frozen=True)
class Approach:
    key: str
    name: str
    group: Group
    use: Use  # what its sets do unless she says otherwise
    ways: tuple[SkillAndCategory, ...] = ()  # with none, there is no roll
    task: Task | None = None
    choices: dict[str, str] = field(default_factory=dict)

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
        """Whether it is her default in the next round too."""
        return self.group in (Group.FIGHT, Group.ARGUE) or self.key in ("sprint", "run", "keep")


def _of(task: str, group: Group, use: Use, name: str = "", key: str = "") -> Approach:
    found = TASKS[task]
    return Approach(key or task, name or found.name, group, use, found.ways, found)


def _performance(key: str, name: str, option: str) -> Approach:
    task = TASKS["perform"]
    return Approach(key, name, Group.OTHER, Use.TASK, task.ways, task, {"to": option})


def _by_trait(key: str, skill: Skill) -> Approach:
    """Anything else that a GMC does with the Trait behind this Skill."""
    name = f"Something else, by {skill.stat.trait}"
    return Approach(key, name, Group.OTHER, Use.OTHER, ((skill, None),))


# The tasks that fit into a round. Those that take hours are rolled as their bare category.
QUICK = """lift preen dance throw roguery stealth notice spot reason love hate treat_poison antidote
    identify language recall tale"""

_NAMED = [
    _of("battle", Group.FIGHT, Use.ATTACK, "Battle"),
    _of("archery", Group.FIGHT, Use.SHOOT),
    _of("pummel", Group.FIGHT, Use.PUMMEL, "Pummel, with fists"),
    _of("pummel", Group.FIGHT, Use.BLUDGEON, "Pummel, with a bludgeon", "bludgeon"),
    _of("throw_at", Group.FIGHT, Use.THROW, "Throw weapons"),
    _of("throw_at", Group.FIGHT, Use.HURL, "Throw coarse things", "hurl"),
    _of("dodge", Group.FIGHT, Use.DODGE),
    _of("catch", Group.FIGHT, Use.CATCH),
    _of("argue", Group.ARGUE, Use.ARGUE, "Reason, against Skep"),
    _of("persuade", Group.ARGUE, Use.PERSUADE, "Persuade, against Eq"),
    _of("resist", Group.ARGUE, Use.DEFEND),
    _of("stamina", Group.MOVE, Use.RUN),
    _of("run", Group.MOVE, Use.RUN),
    Approach("keep", "Keep the pace", Group.MOVE, Use.PASS),
    Approach("sprint", "Sprint", Group.MOVE, Use.PASS),
    _of("bolt", Group.MOVE, Use.RIDE),
    _of("swim", Group.MOVE, Use.SWIM, "Swim"),
    _of("climb", Group.MOVE, Use.CLIMB),
    _of("jump", Group.MOVE, Use.JUMP),
    _of("balance", Group.MOVE, Use.BALANCE),
    Approach("hold", "Hold back", Group.MOVE, Use.PASS),
    _of("first_aid", Group.OTHER, Use.HEAL),
    *(_of(task, Group.OTHER, Use.TASK) for task in QUICK.split()),
    _performance("cheer", "Perform, to cheer them", option_codes.CHEER),
    _performance("sadden", "Perform, to sadden them", option_codes.SADDEN),
    _performance("amuse", "Perform, to amuse them", option_codes.AMUSE),
]
_BARE = [
    Approach(f"{skill}_{each}", each.label, Group.OTHER, Use.OTHER, ((skill, each),))
    for skill, fields in FIELDS.items()
    for each in fields
    if not any((skill, each) in approach.ways for approach in _NAMED)
]
_TRAITS = [
    _by_trait("deed", Skill.ATHLETICS),
    _by_trait("thought", Skill.OBSERVATION),
    _by_trait("feeling", Skill.PERSUASION),
]
APPROACHES = {approach.key: approach for approach in (*_NAMED, *_BARE, *_TRAITS)}


def is_for(approach: Approach, sheet: Sheet) -> bool:
    """A task is read from a PC's Skills, so the GM says what a GMC's other deeds come to."""
    if isinstance(sheet, Gmc):
        return approach.use not in (Use.TASK, Use.CLIMB, Use.JUMP, Use.BALANCE) and (
            approach.key != "resist" and approach not in _BARE
        )
    return approach not in _TRAITS


def is_trained(sheet: Sheet, way: SkillAndCategory) -> bool:
    """A GMC has every category in which she has no Flaw."""
    skill, category = way
    if category is None:
        return True
    if isinstance(sheet, Gmc):
        return Flaw(skill, category) not in sheet.flaws
    return any(each.skill is skill and each.field is category for each in sheet.categories)


def roll_spec_of(
    sheet: Sheet, approach: Approach, stand_in: Skill | None = None
) -> RollSpec | None:
    """Where two Skills serve, a PC rolls the better, and a GMC's Flaw in either counts."""
    ways = approach.ways
    if isinstance(sheet, Gmc):
        way = min(
            ways,
            key=lambda way: is_trained(sheet, way) and Flaw(way[0]) not in sheet.flaws,
            default=None,
        )
    else:
        owned = (way for way in ways if stand_in or is_trained(sheet, way))
        way = max(owned, key=lambda way: sheet.skills[way[0]], default=None)
    return RollSpec(*way, approach.task.key if approach.task else "", stand_in) if way else None
