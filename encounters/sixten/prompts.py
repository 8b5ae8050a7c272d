"""The decisions that the count is waiting for, as put to a player or the GM."""

from dataclasses import dataclass, field

from campaigns.history.viewpoint import Viewpoint
from encounters.sixten import panels
from encounters.sixten.panels import Target
from rules.sides import Side
from rules.sixten import slots
from rules.sixten.fight import beat, counting, movement, targeting
from rules.sixten.fight.counting import Question, QuestionKind
from rules.sixten.fight.outcomes import CollisionRuling
from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import Act
from rules.wording import listed


@dataclass(frozen=True)
class Prompt:
    ask: QuestionKind
    act: Act
    about: int
    name: str
    other: str = ""  # who fell, who speaks, or who pushes
    targets: list[Target] = field(default_factory=list)
    fallen: int | None = None  # if she can still be struck
    mishap: CollisionRuling | None = None
    armed: bool = False
    memories: list[str] = field(default_factory=list)
    most: int = 0  # memories that can count, or dodge points at stake

    @property
    def numbers(self) -> range:
        return range(self.most + 1)


def for_gm(fight: Fight, reader: Viewpoint) -> list[Prompt]:
    return [_prompt(fight, question, reader) for question in counting.questions(fight)]


def for_player(fight: Fight, fighter: int, reader: Viewpoint) -> list[Prompt]:
    """She is asked for a new target as soon as hers is out, so that the count need not stop."""
    asked = [
        q for q in counting.questions(fight) if (q.ask, q.about) == (QuestionKind.GROUND, fighter)
    ]
    if act := next((a for a in fight.pending if a.owner == fighter and a.turned_from), None):
        asked.append(Question(QuestionKind.TARGET, act, fighter))
    return [_prompt(fight, question, reader) for question in asked]


def _prompt(fight: Fight, question: Question, reader: Viewpoint) -> Prompt:
    act, about = question.act, fight[question.about]
    common = question.ask, act, about.id, reader.character(about.id)
    if question.ask is QuestionKind.COLLISION:
        return Prompt(*common, mishap=beat.usual_mishap(fight, act), armed=about.armed)
    if question.ask is QuestionKind.TARGET:
        options = {each.id for each in targeting.other_targets(fight, act)}
        targets = [t for t in panels.targets(fight, about, act.use, reader) if t.id in options]
        targets.sort(key=lambda target: target.id != act.target)
        fallen = fight.get(act.turned_from)
        there = fallen and about.sees(fallen) and not fallen.sheet.fate
        name = reader.character(act.turned_from)
        return Prompt(*common, name, targets, fallen=act.turned_from if there else None)
    other = reader.character(act.owner)
    if question.ask is QuestionKind.GROUND:
        return Prompt(*common, other, most=about.stance.dodge)
    memories = [slot.text for slot in slots.usable_memories(about.sheet)]
    return Prompt(*common, other, memories=memories, most=slots.memory_armor(about.sheet))


def verdict(fight: Fight, reader: Viewpoint) -> str:
    """Why the GM might end the encounter now. While two sides are left, it is said only once."""
    if movement.is_caught(fight) and (pair := movement.closest(fight)):
        return " has caught ".join(reader.character(each.id) for each in pair) + "."
    if movement.has_escaped(fight):
        return "The quarry has got away."
    last = fight.beats[-1].outcomes if fight.beats else ()
    hurt = [fight.get(shift.fighter) for outcome in last for shift in outcome.shifts]
    sides = {each.side for each in (fight.cast if fight.decided else hurt) if each}
    beaten = [side.label.lower() for side in Side if side in sides.difference(fight.contenders)]
    if beaten and fight.has_sides:
        return f"A whole side is out of it: {listed(beaten)}."
    return "A whole side is out of it." if fight.decided else ""
