"""The decisions that the count is waiting for, as put to a player or the GM."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from characters.sixten.sheets import slot_names
from encounters.sixten.target_options import Target, targets, with_public_ids
from rules.sides import Side
from rules.sixten import slots
from rules.sixten.fight import collisions, counting, heights, movement, targeting
from rules.sixten.fight.counting import Question, QuestionKind
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import CLOSE, Act
from rules.sixten.skills import Skill
from rules.wording import listed


@dataclass(frozen=True)
class Prompt:
    ask: QuestionKind
    act: Act
    about: int
    name: str
    other: str = ""  # who fell, who speaks, or who pushes
    targets: list[Target] = field(default_factory=list)
    fallen: int | None = None  # the old target, if it can still be struck
    mishap: CollisionRuling | None = None
    armed: bool = False
    memories: list[str] = field(default_factory=list)
    most: int = 0  # memories that can count, or dodge points at stake
    unseen: bool = False  # the set is a hidden GMC's, so `act` has only its id
    falls: bool = False  # giving ground is falling off a climb
    memory_texts: list[str] = field(default_factory=list)  # by which the rules know each memory

    @property
    def numbers(self) -> range:
        return range(self.most + 1)

    @property
    def memory_choices(self) -> list[tuple[str, str]]:
        return list(zip(self.memory_texts, self.memories, strict=True))


def for_gm(fight: Fight, reader: Viewpoint) -> list[Prompt]:
    return [_prompt(fight, question, reader) for question in counting.questions(fight)]


def for_player(fight: Fight, fighter: int, reader: Viewpoint) -> list[Prompt]:
    """A new target is asked for as soon as the old one is out, so that the count need not stop."""
    asked = [
        question
        for question in counting.questions(fight)
        if question.ask is QuestionKind.GROUND and question.about == fighter
    ]
    turned = [act for act in fight.pending if act.owner == fighter and act.turned_from]
    if turned:
        asked.append(Question(QuestionKind.TARGET, turned[0], fighter))
    return [_prompt(fight, question, reader) for question in asked]


def _prompt(fight: Fight, question: Question, reader: Viewpoint) -> Prompt:
    act = question.act
    about = fight[question.about]
    prompt = Prompt(
        question.ask, with_public_ids(act, reader), about.id, reader.character(about.id)
    )
    match question.ask:
        case QuestionKind.COLLISION:
            return replace(prompt, mishap=collisions.usual_mishap(fight, act), armed=about.armed)
        case QuestionKind.TARGET:
            fallen = fight.get(act.turned_from)
            can_be_struck = fallen and about.sees(fallen) and not fallen.sheet.fate
            return replace(
                prompt,
                other=reader.character(act.turned_from),
                targets=_new_targets(fight, about, act, reader),
                fallen=prompt.act.turned_from if can_be_struck else None,
            )
        case QuestionKind.GROUND:
            if not reader.sees(act.owner):
                prompt = replace(prompt, act=Act(CLOSE, act.use, id=act.id, owner=0), unseen=True)
            return replace(
                prompt,
                other=reader.character(act.owner),
                most=counting.dodge_at_stake(fight, about.id),
                falls=heights.is_precarious(about),
            )
        case QuestionKind.MEMORY:
            return replace(
                prompt,
                other=reader.character(act.owner),
                memories=slot_names(about.sheet, Skill.OBSERVATION, reader),
                memory_texts=[slot.text for slot in slots.filled(about.sheet, Skill.OBSERVATION)],
                most=slots.memory_armor(about.sheet),
            )
        case _:
            assert_never(question.ask)


def _new_targets(fight: Fight, fighter: Fighter, act: Act, reader: Viewpoint) -> list[Target]:
    """The one that the set has turned to by default comes first."""
    allowed = {public_id(reader, each.id) for each in targeting.other_targets(fight, act)}
    offered = [each for each in targets(fight, fighter, act.use, reader) if each.id in allowed]
    default = with_public_ids(act, reader).target
    return sorted(offered, key=lambda target: target.id != default)


def verdict(fight: Fight, reader: Viewpoint) -> str:
    """Why the GM might end the encounter now. While two sides are left, it is said only once."""
    if movement.is_caught(fight) and (pair := movement.closest(fight)):
        return " has caught ".join(reader.character(each.id) for each in pair) + "."
    if movement.has_escaped(fight):
        return "The quarry has got away."
    last = fight.beats[-1].outcomes if fight.beats else ()
    hurt = [fight.get(shift.fighter) for outcome in last for shift in outcome.shifts]
    concerned = fight.cast if fight.decided else hurt
    sides = {each.side for each in concerned if each}
    beaten = [side.label.lower() for side in Side if side in sides.difference(fight.contenders)]
    if beaten and fight.has_sides:
        return f"Nobody can carry on for {listed(beaten)}."
    return "There are no opponents left." if fight.decided else ""
