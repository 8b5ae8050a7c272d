"""Education, less what has a module of its own: healing, tongues and ships."""

from rules.sixten.assembly import FaceValues
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import ChangePoints, GainCondition, GainItem
from rules.sixten.sheet import PURPOSES, Item, Pc, purposes
from rules.sixten.skills import CategoryKind, HouseCategory, Scope
from rules.sixten.tasks import option_codes, ships, tongues
from rules.sixten.tasks.base import (
    MOST_SETS,
    Circumstances,
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    education,
    hard_then_long,
    hard_then_soon,
    says,
)
from rules.sixten.tasks.world import World
from rules.sixten.thresholds import Threshold
from rules.sixten.weapons import FOR_BATTLE
from rules.wording import counted

ACCURACY = ("a bare guess", "rough", "fair", "good", "very good", "exact")
QUALITY = ("wretched", "poor", "passable", "good", "fine", "perfect")
CRAFT_TIMES = {
    option_codes.SMALL_THING: "hour",
    option_codes.LARGE_THING: "day",
    option_codes.HOUSE: "week",
}
_CRAFT_QUALITY = {
    0: ("adequate", Pool()),
    1: ("unusually good", Pool(d6=1)),
    2: ("superb", Pool(d10=1)),
}
_EQ_FROM_PERFORMANCE = {option_codes.CHEER: 1, option_codes.SADDEN: -1}


def _forecast(facts: OutcomeContext) -> OutcomeParts:
    accuracy = f"{ACCURACY[facts.set.d6 - 1]} ({facts.set.d6} of 6)"
    yield f"You foresee {5 * facts.set.d10} hours of weather, and the forecast is {accuracy}."


def _search(facts: OutcomeContext) -> OutcomeParts:
    d6 = facts.set.d6
    yield f"In {counted(facts.set.d10, 'hour')} you find a {QUALITY[d6 - 1]} one ({d6} of 6)."
    yield TimeTaken.of(facts.set.d10, "hour")
    bonus = Pool(d10=1) if d6 >= 4 else Pool(d6=1)
    yield OfferedEffects(
        facts.target or facts.me.id, (GainCondition(Condition(ConditionKind.GUIDED, dice=bonus)),)
    )


def _tale(facts: OutcomeContext) -> OutcomeParts:
    yield "The tale goes home."
    for pick in facts.picks:
        effects = [ChangePoints(Threshold.SKEP, 1)]
        if pick.set.d6 <= 3:
            effects.append(ChangePoints(Threshold.EQ, -1))
        yield OfferedEffects(pick.target or facts.me.id, tuple(effects))


def _recall(facts: OutcomeContext) -> OutcomeParts:
    return [f"You know of it ({facts.set.d6} of 6)."]


def _top_faces(dice: Set) -> int:
    """How many of the set's two dice show their highest face."""
    return [dice.d6 == 6, dice.d10 == 10].count(True)


def _best_craft(dice: Set) -> tuple[int, int]:
    return _top_faces(dice), -dice.d10


def _craft(facts: OutcomeContext) -> OutcomeParts:
    top_faces = _top_faces(facts.set)
    quality, dice = _CRAFT_QUALITY[top_faces]
    time = counted(facts.set.d10, CRAFT_TIMES[facts.choices["size"]])
    yield f"It takes {time}, and is {quality}."
    yield TimeTaken.of(facts.set.d10, CRAFT_TIMES[facts.choices["size"]])
    scope = _purposes(facts.sheet, facts.world).get(facts.choices["purpose"])
    if not top_faces and scope != FOR_BATTLE:  # an adequate weapon is still a weapon
        scope = None
    yield facts.mine(GainItem(Item(facts.choices["thing"] or "Something crafted", dice, scope)))


def _purposes(sheet: Pc, world: World) -> dict[str, Scope]:
    owned = (each.field for each in sheet.categories if isinstance(each.field, HouseCategory))
    return purposes((*owned, *world.rulebook().house.categories))


def _purpose_choice(scopes: dict[str, Scope]) -> TaskChoice:
    options = (TaskOption(code, str(scope)) for code, scope in scopes.items())
    return TaskChoice("purpose", "Used for", (TaskOption("", "No roll"), *options))


def _craft_choices(now: Circumstances) -> tuple[TaskChoice, ...]:
    return _THING, _CRAFT_SIZE, _purpose_choice(_purposes(now.sheet, now.world))


def _perform(facts: OutcomeContext) -> OutcomeParts:
    yield "There is not a dry eye." if len(facts.sets) >= 3 else "They are moved."
    if amount := _EQ_FROM_PERFORMANCE.get(facts.choices["to"]):
        yield from (
            OfferedEffects(who, (ChangePoints(Threshold.EQ, amount),)) for who in facts.audience
        )


PURPOSE = _purpose_choice(PURPOSES)
_THING = TaskChoice("thing", "What you make")
_CRAFT_SIZE = TaskChoice(
    "size",
    "Size",
    (
        TaskOption(option_codes.SMALL_THING, "Small, like a belt"),
        TaskOption(option_codes.LARGE_THING, "Large, like a wagon"),
        TaskOption(option_codes.HOUSE, "A house"),
    ),
)
_PERFORM_TO = TaskChoice(
    "to",
    "To",
    (
        TaskOption(option_codes.CHEER, "Cheer them"),
        TaskOption(option_codes.SADDEN, "Sadden them"),
        TaskOption(option_codes.AMUSE, "Amuse them"),
    ),
)
FOUND = says("You know where you are.")
LOST = says("You are lost.")

TASKS = [
    Task(
        "navigate",
        "Steer by the stars",
        "With a clear sky, any set keeps you from being lost.",
        education(CategoryKind.ASTRONOMY),
        FOUND,
        LOST,
        best=hard_then_soon,
    ),
    Task(
        "forecast",
        "Forecast the weather",
        "The d6 is how exact, and each point of the d10 sees five hours ahead.",
        education(CategoryKind.ASTRONOMY),
        _forecast,
        says("You cannot tell."),
        best=hard_then_long,
    ),
    Task(
        "find_way",
        "Find the way",
        "Overland, any set keeps you from being lost.",
        education(CategoryKind.GEOGRAPHY),
        FOUND,
        LOST,
        best=hard_then_soon,
    ),
    Task(
        "search_land",
        "Search the land",
        "For water, shelter or the like: the d6 is how good, "
        "the d10 the hours. A follow-up roll gets +1d6 from a d6 of 1–3, or +1d10 from 4 and up.",
        education(CategoryKind.GEOGRAPHY),
        _search,
        says("You find none."),
        best=hard_then_soon,
        aim=TargetKind.HELP,
    ),
    tongues.LANGUAGE,
    Task(
        "recall",
        "Recall a legend",
        "What is told of kings, heroes, gods and spirits.",
        education(CategoryKind.LEGENDRY),
        _recall,
        says("Nothing comes to mind."),
        best=hard_then_soon,
    ),
    Task(
        "tale",
        "Tell a moral tale",
        "Once a scene. Each set gives a listener 1 Skep back, and "
        "costs them 1 Eq if its d6 is 1–3.",
        education(CategoryKind.LEGENDRY),
        _tale,
        says("The point is lost."),
        worth=FaceValues(d6=(2, 2, 2, 3, 3, 3)),
        aim=TargetKind.HELP,
        once_a_scene=True,
    ),
    Task(
        "craft",
        "Craft",
        "The d10 is hours, days or weeks by size. A d6 of 6 or a d10 of 10 "
        "makes a thing worth +1d6 at its purpose, and both make it +1d10.",
        education(CategoryKind.CRAFT),
        _craft,
        says("It does not come together."),
        best=_best_craft,
        choices=(_THING, _CRAFT_SIZE, PURPOSE),
        choices_for=_craft_choices,
    ),
    Task(
        "perform",
        "Perform",
        "Any set amuses, or gives or takes 1 Eq from all who listen. More sets only make it finer.",
        education(CategoryKind.PERFORMANCE),
        _perform,
        says("It falls flat."),
        worth=MOST_SETS,
        choices=(_PERFORM_TO,),
    ),
    *ships.TASKS,
]
