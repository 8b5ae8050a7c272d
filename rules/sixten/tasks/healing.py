"""Medicine and antidotes, and the rolls that resist a herb."""

from collections import Counter
from collections.abc import Sequence

from rules.sixten import condition_stages
from rules.sixten.assembly import FaceValues
from rules.sixten.conditions import DAY, Condition, ConditionKind
from rules.sixten.dice import Set
from rules.sixten.effects import ChangePoints, Effect, LoseConditions, TreatPoison
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.tasks import gathering, remedies
from rules.sixten.tasks.base import (
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    OutcomeReader,
    TargetKind,
    Task,
    athletics,
    general,
    hard_then_soon,
    says,
    soonest,
)
from rules.sixten.tasks.gathering import HERBALISM, MEDICINE
from rules.sixten.thresholds import Threshold
from rules.wording import counted

ILLNESS = (ConditionKind.MISERABLE, ConditionKind.UNWELL, ConditionKind.UPRIGHT)
SETTLED = "It has been settled since the roll, which changes nothing."
TREATABLE = (Condition(ConditionKind.POISONED), Condition(ConditionKind.FIGHTING_THE_TRANCE))


def healed(dice: Set) -> int:
    points = 1
    if dice.d6 == 6:
        points += 1
    if dice.d10 == 10:
        points += 1
    return points


def aid(dice: Set) -> tuple[ChangePoints, ...]:
    return ChangePoints(Threshold.HP, healed(dice)), ChangePoints(Threshold.EQ, -1)


def _first_aid(facts: OutcomeContext) -> OutcomeParts:
    given: Counter[int] = Counter()
    for pick in facts.picks:
        given[pick.target or facts.me.id] += healed(pick.set)
    patients = {who: facts.sheet_of(who) for who in given}
    missing = {
        who: sheet.hp.most - sheet.hp.now
        for who, sheet in patients.items()
        if isinstance(sheet, Pc)
    }
    if len(missing) < len(given):  # how much a GMC lacks is not for the table
        amount = f"up to {given.total()} HP in all"
    else:
        total = sum(min(points, missing[who]) for who, points in given.items())
        amount = f"{total} HP in all" if total == given.total() else f"only the {total} HP missing"
    yield f"You heal {amount}. It hurts: 1 Eq a set."
    for pick in facts.picks:
        yield OfferedEffects(pick.target or facts.me.id, aid(pick.set))


def _while_recovering(dice: Set) -> ConditionKind:
    if dice.d6 <= 2:
        return ConditionKind.MISERABLE
    if dice.d6 <= 5:
        return ConditionKind.UNWELL
    return ConditionKind.UPRIGHT


def _best_treatment(dice: Set) -> tuple[int, int]:
    """The mildest illness, and then the shortest."""
    return ILLNESS.index(_while_recovering(dice)), -dice.d10


def _treat_illness(facts: OutcomeContext) -> OutcomeParts:
    days = facts.set.d10
    kind = _while_recovering(facts.set)
    yield f"The patient will be well in {counted(days, 'day')}, and until then is {kind}."
    yield OfferedEffects(
        facts.target or facts.me.id,
        (LoseConditions(ILLNESS), condition_stages.gain(kind, days * DAY)),
    )


def _cures(conditions: Sequence[Condition], medicine: bool) -> tuple[Effect, ...]:
    kinds = {each.kind for each in conditions if not each.treated}
    cures: list[Effect] = []
    if kinds & {ConditionKind.POISONED, ConditionKind.CRAMPING}:
        cures.append(TreatPoison())
    if medicine and ConditionKind.FIGHTING_THE_TRANCE in kinds:
        trance = (ConditionKind.FIGHTING_THE_TRANCE,)
        cures.append(LoseConditions(trance, "a death trance is warded off"))
    return tuple(cures)


def _treat(medicine: bool) -> OutcomeReader:
    """The table reads its sentence, so that goes only by the conditions that are no secret."""

    def read(facts: OutcomeContext) -> OutcomeParts:
        patient = facts.target or facts.me.id
        sheet = facts.sheet_of(patient)
        if sheet is None:  # a cure does nothing to someone who has no need of it
            yield "The treatment takes."
            yield OfferedEffects(patient, _cures(TREATABLE, medicine))
            return
        conditions = () if sheet.fate else sheet.conditions
        known = [each for each in conditions if not each.secret]
        cures = _cures(conditions, medicine)
        known_cures = _cures(known, medicine)
        yield "The treatment takes." if known_cures else _why_no_treatment(known)
        yield OfferedEffects(patient, cures, secret=cures != known_cures)

    return read


def _why_no_treatment(conditions: Sequence[Condition]) -> str:
    for each in conditions:
        if each.treated or each.kind is ConditionKind.TREATED:
            return "It has been treated already, and nothing more can be done."
        if each.kind in (ConditionKind.FAILING, ConditionKind.DEATH_TRANCE):
            return "It is too late for treatment: this has to run its course."
        if each.kind is ConditionKind.SLIPPING:
            return "There is nothing to treat until the patient has rolled Stamina."
        if each.kind is ConditionKind.FIGHTING_THE_TRANCE:
            return "No antidote helps with this: it takes Medicine."
    return "There is no poison to treat, unless it is a hidden one."


def _resistance(kind: ConditionKind, name: str, failure: str) -> Task:
    def fail(facts: OutcomeContext) -> OutcomeParts:
        if not facts.sheet.has(kind):
            yield SETTLED
            return
        yield f"It fails: {failure}."
        if facts.dice:
            yield facts.mine(*condition_stages.next_stage(kind, 0, facts.sheet, facts.dice))

    def resist(facts: OutcomeContext) -> OutcomeParts:
        if not facts.sheet.has(kind):
            yield SETTLED
            return
        yield "You hold out."
        yield facts.mine(*condition_stages.resisted(kind, facts.sheet, facts.dice))

    by_action = kind is ConditionKind.DROWSY
    return Task(
        f"resist_{kind}",
        name,
        "Any set will do.",
        general(Skill.ATHLETICS) if by_action else athletics(CategoryKind.STAMINA),
        resist,
        fail,
        best=hard_then_soon,
        d6s=1 if by_action else None,
        against=kind,
        untrained="Without Stamina you cannot resist it.",
    )


TASKS = [
    Task(
        "first_aid",
        "First aid",
        "Once a scene. Each set heals 1 HP and costs the patient 1 Eq, "
        "with 1 HP more for a d6 of 6 and for a d10 of 10. Sets can go to different patients.",
        MEDICINE,
        _first_aid,
        says("You do no good."),
        aim=TargetKind.HELP,
        once_a_scene=True,
        worth=FaceValues(d6=(1, 1, 1, 1, 1, 2), d10=(0,) * 9 + (1,)),
        choices=(remedies.DOSES,),
        choices_for=remedies.FOR_WOUNDS.choices_for,
        prepare=remedies.FOR_WOUNDS.prepare,
        stand_ins=(Skill.LOVE,),
    ),
    Task(
        "treat_illness",
        "Treat an illness",
        "The patient is well in d10 days. Meanwhile a d6 of "
        "1–2 leaves them miserable, 3–5 unwell, and 6 upright.",
        MEDICINE,
        _treat_illness,
        says("The illness runs on."),
        best=_best_treatment,
        choices=(remedies.DOSES,),
        choices_for=remedies.FOR_FEVERS.choices_for,
        prepare=remedies.FOR_FEVERS.prepare,
        aim=TargetKind.HELP,
        stand_ins=(Skill.LOVE,),
    ),
    Task(
        "treat_poison",
        "Treat a poison",
        "In a Poison’s first or second hour, it spares the second hour’s loss. It also ends the "
        "fight against a death trance.",
        MEDICINE,
        _treat(medicine=True),
        best=soonest,
        aim=TargetKind.HELP,
        stand_ins=(Skill.LOVE,),
    ),
    *gathering.TASKS,
    Task(
        "antidote",
        "Make an antidote",
        "In a Poison’s first or second hour, it spares the second hour’s loss.",
        HERBALISM,
        _treat(medicine=False),
        best=soonest,
        aim=TargetKind.HELP,
    ),
    _resistance(ConditionKind.QUEASY, "Keep it down", "you vomit"),
    _resistance(ConditionKind.SLIPPING, "Resist the trance", "you fall into the trance"),
    _resistance(ConditionKind.FIGHTING_THE_TRANCE, "Resist it again", "you fall into the trance"),
    _resistance(ConditionKind.DROWSY, "Stay awake", "you fall asleep"),
    _resistance(ConditionKind.POISONED, "Resist the poison", "you lose half your HP"),
    _resistance(ConditionKind.OVERLOADED, "Bear the load", "you collapse"),
]
