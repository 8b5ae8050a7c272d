"""Education, less Herbalism and Medicine."""

from rules.sixten.assembly import Worth
from rules.sixten.conditions import Condition, Kind
from rules.sixten.courses import gain
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import Gain, Keep, Lose, Points
from rules.sixten.sheet import PURPOSES, Item
from rules.sixten.skills import Field
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.athletics import MOST_SETS
from rules.sixten.tasks.base import (
    Aim,
    Choice,
    Facts,
    Lines,
    Offer,
    Option,
    Task,
    education,
    hard_then_long,
    hard_then_soon,
    says,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted

ACCURACY = ("a bare guess", "rough", "fair", "good", "very good", "exact")
QUALITY = ("wretched", "poor", "passable", "good", "fine", "perfect")
SHIP = (Kind.SHIP_DAMAGED, Kind.SHIP_BATTERED, Kind.SHIP_SUNK)
CRAFT_TIMES = {
    option_codes.SMALL_THING: "hour",
    option_codes.LARGE_THING: "day",
    option_codes.HOUSE: "week",
}
REPAIR_TIMES = {
    option_codes.HAND_TOOL: "minute",
    option_codes.LARGE_THING: "hour",
    option_codes.HULL: "hour",
    option_codes.HOUSE_OR_WRECK: "day",
}
_CRAFT_QUALITY = {
    0: ("adequate", Pool()),
    1: ("unusually good", Pool(d6=1)),
    2: ("superb", Pool(d10=1)),
}
_EQ_FROM_PERFORMANCE = {option_codes.CHEER: 1, option_codes.SADDEN: -1}


def _forecast(facts: Facts) -> Lines:
    accuracy = f"{ACCURACY[facts.set.d6 - 1]} ({facts.set.d6} of 6)"
    yield f"You foresee {5 * facts.set.d10} hours of weather, and the forecast is {accuracy}."


def _search(facts: Facts) -> Lines:
    d6 = facts.set.d6
    yield f"In {counted(facts.set.d10, 'hour')} you find a {QUALITY[d6 - 1]} one ({d6} of 6)."
    bonus = Pool(d10=1) if d6 >= 4 else Pool(d6=1)
    yield Offer(facts.target or facts.me.id, (Gain(Condition(Kind.GUIDED, dice=bonus)),))


def _tale(facts: Facts) -> Lines:
    yield "The tale goes home."
    for pick in facts.picks:
        effects = [Points(Threshold.SKEP, 1)]
        if pick.set.d6 <= 3:
            effects.append(Points(Threshold.EQ, -1))
        yield Offer(pick.target or facts.me.id, tuple(effects))


def _recall(facts: Facts) -> Lines:
    return [f"You know of it ({facts.set.d6} of 6)."]


def _top_faces(dice: Set) -> int:
    """How many of the set's two dice show their highest face."""
    return [dice.d6 == 6, dice.d10 == 10].count(True)


def _best_craft(dice: Set) -> tuple[int, int]:
    return _top_faces(dice), -dice.d10


def _best_repair(dice: Set) -> tuple[bool, int, int]:
    """One that holds for good, or else the longest; and then the quickest."""
    for_good = _top_faces(dice) > 0
    days = 0 if for_good else dice.d6
    return for_good, days, -dice.d10


def _best_sailing(dice: Set) -> tuple[bool, int]:
    spares_the_ship = dice.d6 > 1
    return spares_the_ship, -dice.d10


def _craft(facts: Facts) -> Lines:
    top_faces = _top_faces(facts.set)
    quality, dice = _CRAFT_QUALITY[top_faces]
    time = counted(facts.set.d10, CRAFT_TIMES[facts.choices["size"]])
    yield f"It takes {time}, and is {quality}."
    scope = PURPOSES.get(facts.choices["purpose"]) if top_faces else None
    yield facts.mine(Keep(Item(facts.choices["thing"] or "Something crafted", dice, scope)))


def _perform(facts: Facts) -> Lines:
    yield "There is not a dry eye." if len(facts.sets) >= 3 else "They are moved."
    if amount := _EQ_FROM_PERFORMANCE.get(facts.choices["to"]):
        yield from (Offer(who, (Points(Threshold.EQ, amount),)) for who in facts.audience)


def _repair(facts: Facts) -> Lines:
    holds = "for good" if _top_faces(facts.set) else f"for {counted(facts.set.d6, 'day')}"
    time = counted(facts.set.d10, REPAIR_TIMES[facts.choices["size"]])
    yield f"It takes {time}, and holds {holds}."
    if facts.choices["size"] == option_codes.HULL:
        mended = Lose((Kind.SHIP_DAMAGED, Kind.SHIP_BATTERED), "the ship is sound again")
        yield Offer(facts.target or facts.me.id, (mended,))


def _trip_unit(facts: Facts) -> str:
    return "hour" if facts.choices["trip"] == option_codes.SHORT_TRIP else "day"


def _sail(facts: Facts) -> Lines:
    yield f"You come through, {counted(facts.set.d10, _trip_unit(facts))} late."
    if facts.set.d6 == 1:
        if facts.sheet.has(Kind.SHIP_BATTERED) or facts.sheet.has(Kind.SHIP_SUNK):
            worse = Kind.SHIP_SUNK
        elif facts.sheet.has(Kind.SHIP_DAMAGED):
            worse = Kind.SHIP_BATTERED
        else:
            worse = Kind.SHIP_DAMAGED
        yield "The ship sinks." if worse is Kind.SHIP_SUNK else "The ship is damaged."
        yield facts.mine(Lose(SHIP), gain(worse))


def _founder(facts: Facts) -> Lines:
    unit = _trip_unit(facts)
    dice = facts.dice
    far = dice.randint(1, 6) + dice.randint(1, 10) if dice else "1d6+1d10"
    yield f"The GM decides: the ship sinks, or is blown {far} {unit}s off course."


PURPOSE = Choice(
    "purpose",
    "Used for",
    (Option("", "No roll"), *(Option(code, str(scope)) for code, scope in PURPOSES.items())),
)
_CRAFT_SIZE = Choice(
    "size",
    "Size",
    (
        Option(option_codes.SMALL_THING, "Small, like a belt"),
        Option(option_codes.LARGE_THING, "Large, like a wagon"),
        Option(option_codes.HOUSE, "A house"),
    ),
)
_REPAIR_SIZE = Choice(
    "size",
    "What",
    (
        Option(option_codes.HAND_TOOL, "A hand tool"),
        Option(option_codes.LARGE_THING, "Large, like a wagon"),
        Option(option_codes.HULL, "A ship’s hull"),
        Option(option_codes.HOUSE_OR_WRECK, "A house or a wreck"),
    ),
)
_PERFORM_TO = Choice(
    "to",
    "To",
    (
        Option(option_codes.CHEER, "Cheer them"),
        Option(option_codes.SADDEN, "Sadden them"),
        Option(option_codes.AMUSE, "Amuse them"),
    ),
)
_TRIP = Choice(
    "trip",
    "The trip is",
    (Option(option_codes.SHORT_TRIP, "Short"), Option(option_codes.LONG_TRIP, "Long")),
)
FOUND = says("You know where you are.")
LOST = says("You are lost.")

# fmt: off
TASKS = [
    Task("navigate", "Steer by the stars", "With a clear sky, any set keeps you from being lost.",
         education(Field.ASTRONOMY), FOUND, LOST, best=hard_then_soon),
    Task("forecast", "Forecast the weather", "The d6 is how exact, and each point of the d10 sees "
         "five hours ahead.", education(Field.ASTRONOMY), _forecast, says("You cannot tell."),
         best=hard_then_long),
    Task("find_way", "Find the way", "Overland, any set keeps you from being lost.",
         education(Field.GEOGRAPHY), FOUND, LOST, best=hard_then_soon),
    Task("search_land", "Search the land", "For water, shelter or the like: the d6 is how good, "
         "the d10 the hours. A follow-up roll gets +1d6 from a d6 of 1–3, or +1d10 from 4 and up.",
         education(Field.GEOGRAPHY), _search, says("You find none."), best=hard_then_soon,
         aim=Aim.HELP),
    Task("language", "Speak a language", "The basics need no roll. A set lets you use Composure "
         "Skills in that tongue.", education(Field.LANGUAGE),
         says("You can use Composure Skills in it."), says("You get only the basics across."),
         best=hard_then_soon),
    Task("recall", "Recall a legend", "What is told of kings, heroes, gods and spirits.",
         education(Field.LEGENDRY), _recall, says("Nothing comes to mind."), best=hard_then_soon),
    Task("tale", "Tell a moral tale", "Once a scene. Each set gives a listener 1 Skep back, and "
         "costs them 1 Eq if its d6 is 1–3.", education(Field.LEGENDRY), _tale,
         says("The point is lost."), worth=Worth(d6=(2, 2, 2, 3, 3, 3)), aim=Aim.HELP,
         once_a_scene=True),
    Task("craft", "Craft", "The d10 is hours, days or weeks by size. A d6 of 6 or a d10 of 10 "
         "makes a thing worth +1d6 at its purpose, and both make it +1d10.",
         education(Field.CRAFT), _craft, says("It does not come together."),
         best=_best_craft, choices=(Choice("thing", "What you make"), _CRAFT_SIZE, PURPOSE)),
    Task("perform", "Perform", "Any set amuses, or gives or takes 1 Eq from all who listen. More "
         "sets only make it finer.", education(Field.PERFORMANCE), _perform, says("It falls flat."),
         worth=MOST_SETS, choices=(_PERFORM_TO,)),
    Task("repair", "Repair", "The d10 is minutes, hours or days by size. It holds for d6 days, or "
         "for good with a d6 of 6 or a d10 of 10.", education(Field.REPAIR), _repair,
         says("It stays broken."), best=_best_repair, aim=Aim.HELP, choices=(_REPAIR_SIZE,)),
    Task("sail", "Sail through trouble", "The d10 is the delay, and a d6 of 1 damages the ship: "
         "−1d6 to Sailing, then −1d10 in its place, then it sinks.", education(Field.SAILING),
         _sail, _founder, best=_best_sailing, choices=(_TRIP,)),
]
# fmt: on
