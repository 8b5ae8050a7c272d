"""Herbalism and Medicine, and the rolls that resist a herb."""

from collections.abc import Mapping

from rules.sixten import condition_stages
from rules.sixten.assembly import FaceValues
from rules.sixten.conditions import DAY, HOUR, Condition, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import ChangePoints, Doses, LoseConditions
from rules.sixten.herbs import Herb, Terrain, found_in
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import (
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    OutcomeReader,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    athletics,
    education,
    general,
    hard_then_soon,
    says,
    soonest,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted

SEASON = TaskChoice(
    "season",
    "Season",
    (
        TaskOption(option_codes.SUMMER_OR_AUTUMN, "Summer or autumn"),
        TaskOption(option_codes.SPRING, "Spring", Pool(d6=-1)),
        TaskOption(option_codes.WINTER, "Winter", Pool(d6=-2)),
    ),
)
TERRAIN = TaskChoice(
    "terrain", "Where you are", tuple(TaskOption(each, each.label) for each in Terrain)
)
ILLNESS = (ConditionKind.MISERABLE, ConditionKind.UNWELL, ConditionKind.UPRIGHT)


def _herbs(medicinal: bool) -> TaskChoice:
    herbs = [herb for herb in Herb if herb.lore.medicinal or not medicinal]
    options = tuple(TaskOption(herb, f"{herb.label} ({herb.lore.terrain})") for herb in herbs)
    return TaskChoice("herb", "Herb", options)


def _out_of_region(sheet: Pc, choices: Mapping[str, str]) -> Pool:
    grows_here = Herb(choices["herb"]).lore.terrain == choices["terrain"]
    return Pool() if grows_here else Pool(d10=-1)


def _by_medicine(sheet: Pc, choices: Mapping[str, str]) -> Pool:
    return Pool(-1, _out_of_region(sheet, choices).d10 - 1)


def _doses(herb: Herb, d6: int) -> Doses:
    return Doses(herb, 1 if herb is Herb.SALAD else d6)


def _seek(facts: OutcomeContext) -> OutcomeParts:
    found = _doses(Herb(facts.choices["herb"]), facts.set.d6)
    yield f"In {counted(facts.set.d10, 'hour')} you find {counted(found.number, 'dose')}."
    yield facts.mine(found)


def _browse(facts: OutcomeContext) -> OutcomeParts:
    yield f"You search for {counted(sum(each.d10 for each in facts.sets), 'hour')}."
    for each in facts.sets:
        if facts.dice is None:
            yield f"{counted(each.d6, 'dose')} of whatever the chart’s d6 gives."
            continue
        face = facts.dice.randint(1, 6)
        found = _doses(found_in(Terrain(facts.choices["terrain"]), face), each.d6)
        yield f"The chart gives {face}: {counted(found.number, 'dose')} of {found.herb.label}."
        yield facts.mine(found)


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
    yield f"You heal {sum(map(healed, facts.sets))} HP in all. It hurts: 1 Eq a set."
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


def _treat(medicine: bool) -> OutcomeReader:
    poison = LoseConditions(
        (ConditionKind.CRAMPING,),
        "a poison’s second hour is eased",
        Condition(ConditionKind.TREATED, HOUR),
    )
    trance = LoseConditions((ConditionKind.FIGHTING_THE_TRANCE,), "a death trance is warded off")
    effects = (poison, trance) if medicine else (poison,)
    return lambda facts: [
        "The treatment takes.",
        OfferedEffects(facts.target or facts.me.id, effects),
    ]


def _resistance(kind: ConditionKind, name: str) -> Task:
    def fail(facts: OutcomeContext) -> OutcomeParts:
        yield f"It fails: {condition_stages.STAGES[kind][0].label.lower()}."
        if facts.dice and facts.sheet.has(kind):
            yield facts.mine(*condition_stages.next_stage(kind, 0, facts.sheet, facts.dice))

    def resist(facts: OutcomeContext) -> OutcomeParts:
        yield "You hold out."
        if facts.sheet.has(kind):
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


HERBALISM = education(CategoryKind.HERBALISM)
MEDICINE = education(CategoryKind.MEDICINE)
NOTHING = says("You find nothing.")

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
        aim=TargetKind.HELP,
        stand_ins=(Skill.LOVE,),
    ),
    Task(
        "treat_poison",
        "Treat a poison",
        "Spares the loss of a Poison’s second hour, and ends the fight against a death trance.",
        MEDICINE,
        _treat(medicine=True),
        best=soonest,
        aim=TargetKind.HELP,
        stand_ins=(Skill.LOVE,),
    ),
    Task(
        "seek_remedy",
        "Seek a medicinal herb",
        "As Herbalism does, at −1d6/−1d10.",
        MEDICINE,
        _seek,
        NOTHING,
        best=hard_then_soon,
        choices=(_herbs(medicinal=True), TERRAIN, SEASON),
        dice=_by_medicine,
        dice_source="No herbalist, and the terrain",
    ),
    Task(
        "browse",
        "Gather herbs",
        "Each set finds d6 doses from the terrain’s chart, in d10 "
        "hours. Spring costs 1d6, and winter 2d6.",
        HERBALISM,
        _browse,
        NOTHING,
        choices=(TERRAIN, SEASON),
    ),
    Task(
        "seek_herb",
        "Seek one herb",
        "One set finds d6 doses in d10 hours. Outside the herb’s "
        "terrain it costs 1d10; spring costs 1d6, and winter 2d6.",
        HERBALISM,
        _seek,
        NOTHING,
        best=hard_then_soon,
        choices=(_herbs(medicinal=False), TERRAIN, SEASON),
        dice=_out_of_region,
        dice_source="Outside its terrain",
    ),
    Task(
        "identify",
        "Identify a herb",
        "Any set tells, say, a False Intoxicant from a Strong one.",
        HERBALISM,
        says("You know it for what it is."),
        says("It is whatever it looks like."),
        best=hard_then_soon,
    ),
    Task(
        "antidote",
        "Make an antidote",
        "Spares the loss of a Poison’s second hour.",
        HERBALISM,
        _treat(medicine=False),
        best=soonest,
        aim=TargetKind.HELP,
    ),
    _resistance(ConditionKind.QUEASY, "Keep it down"),
    _resistance(ConditionKind.SLIPPING, "Resist the trance"),
    _resistance(ConditionKind.FIGHTING_THE_TRANCE, "Resist it again"),
    _resistance(ConditionKind.DROWSY, "Stay awake"),
    _resistance(ConditionKind.POISONED, "Resist the poison"),
    _resistance(ConditionKind.OVERLOADED, "Bear the load"),
]
