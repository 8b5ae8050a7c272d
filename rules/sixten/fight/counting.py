"""The count-up: how far it runs before someone has a decision to make."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from rules.abilities import abilities_of
from rules.errors import RuleError
from rules.sixten import ability_moments, slots
from rules.sixten.fight import movement, planning, targeting
from rules.sixten.fight.beat import resolve_beat
from rules.sixten.fight.outcomes import ActOutcome, ActResult, CollisionRuling
from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import Act, Use
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State


class QuestionKind(LabelledEnum):
    COLLISION = "collision"  # what it costs
    TARGET = "target"  # who is next, now that the target is out
    MEMORY = "memory"  # how many of the listener's tell against an argument
    GROUND = "ground"  # whether to give up dodge points rather than be moved


class Question(State, frozen=True):
    ask: QuestionKind
    act: Act
    about: int

    @property
    def is_for_gm(self) -> bool:
        return self.ask in (QuestionKind.COLLISION, QuestionKind.MEMORY)


def questions(fight: Fight) -> list[Question]:
    """What has to be settled before the next beat. Each has a default."""
    found = {_identity(each): each for each in _questions(fight)}
    return list(found.values())


def _identity(question: Question) -> tuple[QuestionKind, int, int | None]:
    """Collisions and Move Foe are asked about set by set, and the rest once a fighter."""
    per_set = question.ask in (QuestionKind.COLLISION, QuestionKind.GROUND)
    return question.ask, question.about, question.act.id if per_set else None


def _questions(fight: Fight) -> Iterator[Question]:
    cancelled: Counter[int] = Counter()
    for act in fight.next_beat:
        if act.use is Use.COLLIDE:
            yield Question(QuestionKind.COLLISION, act, act.owner)
        elif act.is_success and cancelled[act.owner] < fight[act.owner].stance.cancels:
            cancelled[act.owner] += 1
        elif act.turned_from and len(targeting.other_targets(fight, act)) > 1:
            yield Question(QuestionKind.TARGET, act, act.owner)
        elif ask := _asked_of_target(fight, act):
            assert act.target
            yield Question(ask, act, act.target)


def _asked_of_target(fight: Fight, act: Act) -> QuestionKind | None:
    if not act.target:
        return None
    target = fight[act.target]
    if act.use is Use.MOVE:
        can_resist = target.stands and dodge_at_stake(fight, target.id)
        return QuestionKind.GROUND if can_resist and act.resisted is None else None
    threshold = act.use.threshold
    if threshold is None or threshold is Threshold.HP or not target.sheet.thresholds[threshold].now:
        return None
    if target.stance.memories is None and slots.memory_armor(target.sheet):
        return QuestionKind.MEMORY
    return None


def dodge_at_stake(fight: Fight, fighter: int) -> int:
    """The points that someone would give up to withstand a Move Foe in the next beat."""
    stance = fight[fighter].stance
    if stance.effort.braces:
        return 0
    if not fight.options.dodge_stops_own_beat:
        return stance.dodge
    own = [act for act in fight.next_beat if act.owner == fighter and act.is_success]
    return stance.dodge + sum(act.set.d6 for act in own[stance.cancels :] if act.use is Use.DODGE)


def count_memories(fight: Fight, named: Mapping[int, Collection[str]]) -> dict[int, int]:
    """How many count for each listener, of those that the GM has named."""
    return {pk: slots.armor_from(fight[pk].sheet, texts) for pk, texts in named.items()}


def accept_memories(fight: Fight, accepted: Mapping[int, int]) -> Fight:
    """The GM's ruling, by listener. It holds for the encounter, unless the GM changes it."""
    for listener, number in accepted.items():
        most = slots.memory_armor(fight[listener].sheet)
        if number > most:
            raise RuleError(f"{fight[listener].name} has only {most} to draw on.")
        fight = fight.with_fighter(fight[listener].with_stance(memories=number))
    return fight


def turn_to(fight: Fight, owner: int, target: int | None) -> Fight:
    """Give a new target to all the owner's sets that lost theirs. With none, they are let go."""
    acts = [act for act in fight.pending if act.owner == owner and act.turned_from]
    if not acts:
        raise RuleError("No set of theirs is without a target now.")
    for act in acts:
        fight = planning.change_use(fight, act, act.use if target else Use.PASS, target)
    return fight


def hold_ground(fight: Fight, fighter: int, act: Act, stays: bool) -> Fight:
    if act not in fight.pending or (act.use, act.target) != (Use.MOVE, fighter):
        raise RuleError("Nobody is moving them now.")
    return fight.with_act(act.but(resisted=stays))


def standoff(fight: Fight) -> tuple[object, ...]:
    """When this changes, the GM is asked whether the encounter is over."""
    return fight.contenders, movement.is_caught(fight), movement.has_escaped(fight)


def count_on(
    fight: Fight, mishaps: Mapping[int, CollisionRuling], to_the_end: bool, asking: bool = True
) -> Fight:
    """One beat, whose open questions take their defaults, or all up to the next decision.

    Without `asking` it stops only for a collision or an ability, or when a side is out.
    """
    fight = targeting.turned(fight)
    standoff_before = standoff(fight)
    for owner in {each.about for each in questions(fight) if each.ask is QuestionKind.TARGET}:
        for act in fight.pending:
            if act.owner == owner and act.turned_from:
                fight = fight.with_act(act.but(turned_from=None))
    has_abilities = to_the_end and any(abilities_of(each.sheet) for each in fight.cast)
    while True:
        fight = targeting.turned(resolve_beat(fight, mishaps))
        if (
            not to_the_end
            or fight.over
            or fight.next_collisions
            or (has_abilities and ability_moments.stop_the_count(fight))
            or standoff(fight) != standoff_before
        ):
            return fight
        if asking and (questions(fight) or needs_a_ruling(fight)):
            return fight


def needs_a_ruling(fight: Fight) -> bool:
    """Whether the last beat earned a consequence, or did something that only the GM can judge."""
    return any(map(is_for_the_gm_to_judge, fight.beats[-1].outcomes))


def is_for_the_gm_to_judge(outcome: ActOutcome) -> bool:
    return bool(
        outcome.earns
        or outcome.sneaks
        or outcome.contests
        or outcome.result is ActResult.KNOCKED_OFF
        or (outcome.act.use is Use.OTHER and outcome.result is ActResult.DONE)
    )
