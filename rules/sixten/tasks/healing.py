"""Herbalism and Medicine, and the rolls that resist a herb."""

from collections.abc import Mapping

from rules.sixten import courses
from rules.sixten.assembly import Worth
from rules.sixten.conditions import DAY, HOUR, Condition, Kind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import Doses, Lose, Points
from rules.sixten.herbs import Herb, Terrain, found_in
from rules.sixten.sheet import Pc
from rules.sixten.skills import Field, Skill
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import (
    Aim,
    Choice,
    Facts,
    Lines,
    Offer,
    Option,
    Reader,
    Task,
    athletics,
    education,
    general,
    hard_then_soon,
    says,
    soonest,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted

SEASON = Choice(
    "season",
    "Season",
    (
        Option(option_codes.SUMMER_OR_AUTUMN, "Summer or autumn"),
        Option(option_codes.SPRING, "Spring", Pool(d6=-1)),
        Option(option_codes.WINTER, "Winter", Pool(d6=-2)),
    ),
)
TERRAIN = Choice("terrain", "Where you are", tuple(Option(each, each.label) for each in Terrain))
ILLNESS = (Kind.MISERABLE, Kind.UNWELL, Kind.UPRIGHT)


def _herbs(medicinal: bool) -> Choice:
    herbs = [herb for herb in Herb if herb.lore.medicinal or not medicinal]
    options = tuple(Option(herb, f"{herb.label} ({herb.lore.terrain})") for herb in herbs)
    return Choice("herb", "Herb", options)


def _out_of_region(sheet: Pc, choices: Mapping[str, str]) -> Pool:
    grows_here = Herb(choices["herb"]).lore.terrain == choices["terrain"]
    return Pool() if grows_here else Pool(d10=-1)


def _by_medicine(sheet: Pc, choices: Mapping[str, str]) -> Pool:
    return Pool(-1, _out_of_region(sheet, choices).d10 - 1)


def _doses(herb: Herb, d6: int) -> Doses:
    return Doses(herb, 1 if herb is Herb.SALAD else d6)


def _seek(facts: Facts) -> Lines:
    found = _doses(Herb(facts.choices["herb"]), facts.set.d6)
    yield f"In {counted(facts.set.d10, 'hour')} you find {counted(found.number, 'dose')}."
    yield facts.mine(found)


def _browse(facts: Facts) -> Lines:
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


def aid(dice: Set) -> tuple[Points, ...]:
    return Points(Threshold.HP, healed(dice)), Points(Threshold.EQ, -1)


def _first_aid(facts: Facts) -> Lines:
    yield f"You heal {sum(map(healed, facts.sets))} HP in all. It hurts: 1 Eq a set."
    for pick in facts.picks:
        yield Offer(pick.target or facts.me.id, aid(pick.set))


def _while_recovering(dice: Set) -> Kind:
    if dice.d6 <= 2:
        return Kind.MISERABLE
    if dice.d6 <= 5:
        return Kind.UNWELL
    return Kind.UPRIGHT


def _best_treatment(dice: Set) -> tuple[int, int]:
    """The mildest illness, and then the shortest."""
    return ILLNESS.index(_while_recovering(dice)), -dice.d10


def _treat_illness(facts: Facts) -> Lines:
    days = facts.set.d10
    kind = _while_recovering(facts.set)
    yield f"The patient will be well in {counted(days, 'day')}, and until then is {kind}."
    yield Offer(facts.target or facts.me.id, (Lose(ILLNESS), courses.gain(kind, days * DAY)))


def _treat(medicine: bool) -> Reader:
    poison = Lose(
        (Kind.CRAMPING,), "a poison’s second hour is eased", Condition(Kind.TREATED, HOUR)
    )
    trance = Lose((Kind.FIGHTING_THE_TRANCE,), "a death trance is warded off")
    effects = (poison, trance) if medicine else (poison,)
    return lambda facts: ["The treatment takes.", Offer(facts.target or facts.me.id, effects)]


def _resistance(kind: Kind, name: str) -> Task:
    def fail(facts: Facts) -> Lines:
        yield f"It fails: {courses.STAGES[kind][0].label.lower()}."
        if facts.dice and facts.sheet.has(kind):
            yield facts.mine(*courses.next_stage(kind, 0, facts.sheet, facts.dice))

    def resist(facts: Facts) -> Lines:
        yield "You hold out."
        if facts.sheet.has(kind):
            yield facts.mine(*courses.RESISTED[kind])

    by_action = kind is Kind.DROWSY
    return Task(
        f"resist_{kind}",
        name,
        "Any set will do.",
        general(Skill.ATHLETICS) if by_action else athletics(Field.STAMINA),
        resist,
        fail,
        best=hard_then_soon,
        d6s=1 if by_action else None,
        against=kind,
        untrained="Without Stamina you cannot resist it.",
    )


HERBALISM = education(Field.HERBALISM)
MEDICINE = education(Field.MEDICINE)
NOTHING = says("You find nothing.")

# fmt: off
TASKS = [
    Task("first_aid", "First aid", "Once a scene. Each set heals 1 HP and costs the patient 1 Eq, "
         "with 1 HP more for a d6 of 6 and for a d10 of 10. Sets can go to different patients.",
         MEDICINE, _first_aid, says("You do no good."), aim=Aim.HELP, once_a_scene=True,
         worth=Worth(d6=(1, 1, 1, 1, 1, 2), d10=(0,) * 9 + (1,)), stand_ins=(Skill.LOVE,)),
    Task("treat_illness", "Treat an illness", "The patient is well in d10 days. Meanwhile a d6 of "
         "1–2 leaves them miserable, 3–5 unwell, and 6 upright.", MEDICINE, _treat_illness,
         says("The illness runs on."), best=_best_treatment,
         aim=Aim.HELP, stand_ins=(Skill.LOVE,)),
    Task("treat_poison", "Treat a poison", "Spares the loss of a Poison’s second hour, and ends "
         "the fight against a death trance.", MEDICINE, _treat(medicine=True), best=soonest,
         aim=Aim.HELP, stand_ins=(Skill.LOVE,)),
    Task("seek_remedy", "Seek a medicinal herb", "As Herbalism does, at −1d6/−1d10.", MEDICINE,
         _seek, NOTHING, best=hard_then_soon, choices=(_herbs(medicinal=True), TERRAIN, SEASON),
         dice=_by_medicine, dice_source="No herbalist, and the terrain"),
    Task("browse", "Gather herbs", "Each set finds d6 doses from the terrain’s chart, in d10 "
         "hours. Spring costs 1d6, and winter 2d6.", HERBALISM, _browse, NOTHING,
         choices=(TERRAIN, SEASON)),
    Task("seek_herb", "Seek one herb", "One set finds d6 doses in d10 hours. Outside the herb’s "
         "terrain it costs 1d10; spring costs 1d6, and winter 2d6.", HERBALISM, _seek, NOTHING,
         best=hard_then_soon, choices=(_herbs(medicinal=False), TERRAIN, SEASON),
         dice=_out_of_region, dice_source="Outside its terrain"),
    Task("identify", "Identify a herb", "Any set tells, say, a False Intoxicant from a Strong one.",
         HERBALISM, says("You know it for what it is."), says("It is whatever it looks like."),
         best=hard_then_soon),
    Task("antidote", "Make an antidote", "Spares the loss of a Poison’s second hour.", HERBALISM,
         _treat(medicine=False), best=soonest, aim=Aim.HELP),
    _resistance(Kind.QUEASY, "Keep it down"),
    _resistance(Kind.SLIPPING, "Resist the trance"),
    _resistance(Kind.FIGHTING_THE_TRANCE, "Resist it again"),
    _resistance(Kind.DROWSY, "Stay awake"),
    _resistance(Kind.POISONED, "Resist the poison"),
]
# fmt: on
