"""Finding herbs, and telling them apart."""

from collections.abc import Iterable

from rules.sixten.dice import Pool
from rules.sixten.effects import Doses, Identify
from rules.sixten.herbs import AnyHerb, Herb, HouseHerb, Terrain, found_in
from rules.sixten.sheet import Modifier
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import (
    Circumstances,
    OutcomeContext,
    OutcomeParts,
    Preparation,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    education,
    hard_then_soon,
    says,
)
from rules.wording import counted

HERBALISM = education(CategoryKind.HERBALISM)
MEDICINE = education(CategoryKind.MEDICINE)
NOTHING = says("You find nothing.")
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


def _search_choices(herbs: Iterable[AnyHerb], medicinal: bool) -> tuple[TaskChoice, ...]:
    options = tuple(
        TaskOption(herb.value, f"{herb.label} ({herb.lore.terrain})")
        for herb in herbs
        if herb.lore.medicinal or not medicinal
    )
    return TaskChoice("herb", "Herb", options), TERRAIN, SEASON


def _search(now: Circumstances, *modifiers: Modifier) -> Preparation:
    herb = next(each for each in now.world.rulebook().herbs if each.value == now.choices["herb"])
    if herb.lore.terrain != now.choices["terrain"]:
        modifiers += (Modifier("Outside its terrain", Pool(d10=-1)),)
    return Preparation(modifiers, herb=herb if isinstance(herb, HouseHerb) else None)


def _doses(herb: AnyHerb, d6: int) -> Doses:
    return Doses(herb, 1 if herb is Herb.SALAD else d6)


def _seek(facts: OutcomeContext) -> OutcomeParts:
    found = _doses(facts.herb or Herb(facts.choices["herb"]), facts.set.d6)
    yield f"In {counted(facts.set.d10, 'hour')} you find {counted(found.number, 'dose')}."
    yield TimeTaken.of(facts.set.d10, "hour")
    yield facts.mine(found)


def _browse(facts: OutcomeContext) -> OutcomeParts:
    hours = sum(each.d10 for each in facts.sets)
    yield f"You search for {counted(hours, 'hour')}."
    yield TimeTaken.of(hours, "hour")
    for each in facts.sets:
        if facts.dice is None:
            yield f"{counted(each.d6, 'dose')} of whatever the chart’s d6 gives."
            continue
        face = facts.dice.randint(1, 6)
        house = facts.world.rulebook().house.herbs
        found = _doses(found_in(Terrain(facts.choices["terrain"]), face, house), each.d6)
        yield f"The chart gives {face}: {counted(found.number, 'dose')} of {found.herb.label}."
        yield facts.mine(found)


def _identify(facts: OutcomeContext) -> OutcomeParts:
    yield "You know it for what it is."
    if facts.sheet.mistaken:
        doses = counted(facts.sheet.mistaken, "dose")
        yield f"In your pouch, {doses} of Strong Intoxicant turned out to be False."
    yield facts.mine(Identify())


TASKS = [
    Task(
        "seek_remedy",
        "Seek a medicinal herb",
        "As Herbalism does, at −1d6/−1d10.",
        MEDICINE,
        _seek,
        NOTHING,
        best=hard_then_soon,
        choices=_search_choices(Herb, medicinal=True),
        choices_for=lambda now: _search_choices(now.world.rulebook().herbs, medicinal=True),
        prepare=lambda now: _search(now, Modifier("No herbalist", Pool(-1, -1))),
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
        choices=_search_choices(Herb, medicinal=False),
        choices_for=lambda now: _search_choices(now.world.rulebook().herbs, medicinal=False),
        prepare=_search,
    ),
    Task(
        "identify",
        "Identify a herb",
        "Any set tells a False Intoxicant from a Strong one, in your pouch or offered to you.",
        HERBALISM,
        _identify,
        says("It is whatever it looks like."),
        best=hard_then_soon,
    ),
]
