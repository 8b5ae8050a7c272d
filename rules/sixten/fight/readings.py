"""Sets that are read as a roll outside an encounter is."""

from collections.abc import Sequence

from rules.sixten.effects import MarkUsed
from rules.sixten.fight import sharing, speech
from rules.sixten.fight.beat_state import BeatState
from rules.sixten.fight.outcomes import ActOutcome, ActResult
from rules.sixten.fight.state import Fighter
from rules.sixten.fight.uses import USES, Act, Use
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import OfferedEffects, OutcomeContext, SetAssignment, Task
from rules.sixten.tasks.catalog import TASKS
from rules.sixten.tasks.world import World

SUMMED = ("jump", "throw")  # their sets make one deed, which is done when the last goes off


def task_of(owner: Fighter, act: Act) -> Task | None:
    if act.use is Use.TASK:
        return sharing.approach_of(owner, act).task
    return TASKS[USES[act.use].tasks[0]]


def _deed(act: Act) -> tuple[object, ...]:
    return act.owner, act.use, act.task, act.target


def _will_grow(beat: BeatState, act: Act) -> bool:
    later = beat.still_to_come(act.owner)
    return any(each.id != act.id and _deed(each) == _deed(act) for each in later)


def _unfinished(beat: BeatState) -> dict[tuple[object, ...], list[Act]]:
    """The sets that have gone into each jump or throw that is not yet done."""
    sums: dict[tuple[object, ...], list[Act]] = {}
    earlier = (outcome for each in beat.start.beats for outcome in each.outcomes)
    for outcome in (*earlier, *beat.outcomes):
        if outcome.result is ActResult.ADDS_UP:
            sums.setdefault(_deed(outcome.act), []).append(outcome.act)
        elif sums and outcome.task:
            sums.pop(_deed(outcome.act), None)
    return sums


def read(beat: BeatState, act: Act) -> ActOutcome:
    task = task_of(beat.now(act.owner), act)
    if task is None or task.key not in SUMMED:
        return _reading(beat, [act])
    if _will_grow(beat, act):
        return ActOutcome(act, ActResult.ADDS_UP)
    return _reading(beat, [*_unfinished(beat).get(_deed(act), ()), act])


def finish_sums(beat: BeatState) -> None:
    """A jump or a throw whose further sets were cancelled, or spent otherwise, is done now."""
    if not {act.use for act in beat.start.acts or ()} & {Use.JUMP, Use.TASK}:
        return
    acting = {outcome.act.owner for outcome in beat.outcomes}
    for acts in _unfinished(beat).values():
        if acts[-1].owner in acting and not _will_grow(beat, acts[-1]):
            beat.record(_reading(beat, acts))


def use_up(beat: BeatState, who: int, task: Task) -> None:
    """A once-a-scene task that only shares the roll is spent by its first set."""
    owner = beat.now(who)
    if task.once_a_scene and task.key not in owner.sheet.used:
        beat.put(owner.with_stance(begun=(*owner.stance.begun, task.key)))
        beat.affect(who, MarkUsed(task.key))


def _as_read(sheet: Sheet) -> Pc:
    """The tasks that are open to a GMC go by their sets and by Action alone, which is Deed."""
    if isinstance(sheet, Pc):
        return sheet
    return Pc(stats=sheet.stats, thresholds=sheet.thresholds, skills=dict.fromkeys(Skill, 1))


def _reading(beat: BeatState, acts: Sequence[Act]) -> ActOutcome:
    act = acts[-1]
    owner = beat.now(act.owner)
    task = task_of(owner, act)
    all_acts = beat.start.acts or ()
    collided = any(other.owner == owner.id and other.set.collides for other in all_acts)
    if task is None or (task.best and collided):
        return ActOutcome(act, ActResult.NO_EFFECT)
    audience = [each.id for each in beat.start.cast if each.id != owner.id and owner.sees(each)]
    facts = OutcomeContext(
        me=owner,
        sheet=_as_read(owner.sheet),
        picks=tuple(SetAssignment(each.set, task.key, each.target) for each in acts),
        collisions=(),
        target=act.target,
        choices=sharing.approach_of(owner, act).choices | speech.choices(beat.start, owner),
        audience=tuple(audience),
        gift=None,
        dice=None,
        world=World(sheet_of=lambda who: beat.now(who).sheet),
        options=beat.start.options,
    )
    lines = []
    for part in task.read(facts):
        if isinstance(part, OfferedEffects):
            beat.affect(part.who, *part.effects)
        elif isinstance(part, str):
            lines.append(part)
    use_up(beat, owner.id, task)
    summed = len(acts) if len(acts) > 1 else 0
    return ActOutcome(act, ActResult.DONE, task=task.name, lines=tuple(lines), summed=summed)
