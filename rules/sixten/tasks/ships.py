"""Sailing and Repair."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from rules.sixten.condition_stages import gain
from rules.sixten.conditions import DAY, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import LoseConditions
from rules.sixten.repairables import Damage, Repairable, worst
from rules.sixten.sheet import Modifier, Sheet
from rules.sixten.skills import CategoryKind
from rules.sixten.tasks import option_codes
from rules.sixten.tasks.base import (
    Circumstances,
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    Preparation,
    TargetKind,
    Task,
    TaskChoice,
    TaskOption,
    TimeTaken,
    education,
    says,
)
from rules.sixten.tasks.world import World
from rules.wording import counted

UNNAMED = "The ship"
UNNAMED_THINGS = {
    option_codes.HAND_TOOL: "A hand tool",
    option_codes.LARGE_THING: "A large thing",
    option_codes.HOUSE_OR_WRECK: "A house",
}
# A sheet can hold a ship's damage too. It moves to the ship when a roll next changes it.
ON_A_SHEET = {
    ConditionKind.SHIP_DAMAGED: Damage.DAMAGED,
    ConditionKind.SHIP_BATTERED: Damage.BATTERED,
    ConditionKind.SHIP_SUNK: Damage.SUNK,
}
SHIP = tuple(ON_A_SHEET)
REPAIR_TIMES = {
    option_codes.HAND_TOOL: "minute",
    option_codes.LARGE_THING: "hour",
    option_codes.HULL: "hour",
    option_codes.HOUSE_OR_WRECK: "day",
}
_OF_SHIPS = (option_codes.HULL, option_codes.HOUSE_OR_WRECK)

_REPAIR_SIZE = TaskChoice(
    "size",
    "What",
    (
        TaskOption(option_codes.HAND_TOOL, "A hand tool"),
        TaskOption(option_codes.LARGE_THING, "Large, like a wagon"),
        TaskOption(option_codes.HULL, "A ship’s hull"),
        TaskOption(option_codes.HOUSE_OR_WRECK, "A house or a wreck"),
    ),
)
_TRIP = TaskChoice(
    "trip",
    "The trip is",
    (TaskOption(option_codes.SHORT_TRIP, "Short"), TaskOption(option_codes.LONG_TRIP, "Long")),
)
_ANOTHER = TaskOption("other", "Not on this list")
_WHICH_SHIP = TaskChoice("ship", "Ship", (_ANOTHER,))
_THING = TaskChoice("thing", "What it is called")


def _on_sheet(sheet: Sheet | None) -> Damage:
    return worst(Damage.SOUND, *(ON_A_SHEET[kind] for kind in SHIP if sheet and sheet.has(kind)))


def _listed(world: World) -> Sequence[Repairable]:
    return world.repairables() if world.repairables else ()


def _ships(world: World) -> list[Repairable]:
    return [each for each in _listed(world) if each.is_ship]


def _unlisted(world: World, name: str) -> str:
    """The name, with a number if something on the list has it."""
    taken = {each.name.casefold() for each in _listed(world)}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def _chosen_ship(world: World, choices: Mapping[str, str]) -> Repairable | None:
    return next((ship for ship in _ships(world) if ship.code == choices.get("ship")), None)


def _ship_choice(ships: Sequence[Repairable], another_first: bool) -> tuple[TaskChoice, ...]:
    if not ships:
        return ()
    named = [TaskOption(ship.code, f"{ship.name} ({ship.status.lower()})") for ship in ships]
    options = (_ANOTHER, *named) if another_first else (*named, _ANOTHER)
    return (TaskChoice(_WHICH_SHIP.name, _WHICH_SHIP.label, options),)


def _sailing_choices(now: Circumstances) -> tuple[TaskChoice, ...]:
    ships = sorted(_ships(now.world), key=lambda ship: ship.damage is Damage.SUNK)
    return *_ship_choice(ships, _on_sheet(now.sheet) is not Damage.SOUND), _TRIP


def _set_sail(now: Circumstances) -> Preparation:
    ship = _chosen_ship(now.world, now.choices)
    if ship and ship.damage is Damage.SUNK:
        return Preparation(why_not=f"{ship.name} is sunk")
    if ship and ship.damage.dice != Pool() and _on_sheet(now.sheet) is Damage.SOUND:
        return Preparation((Modifier(f"{ship.name} is {ship.status.lower()}", ship.damage.dice),))
    return Preparation()


def _best_sailing(dice: Set) -> tuple[bool, int]:
    spares_the_ship = dice.d6 > 1
    return spares_the_ship, -dice.d10


def _trip_unit(facts: OutcomeContext) -> str:
    return "hour" if facts.choices["trip"] == option_codes.SHORT_TRIP else "day"


def _keep_damage(facts: OutcomeContext, ship: Repairable) -> OutcomeParts:
    if facts.world.repairables is None:
        kind = next(kind for kind in SHIP if ON_A_SHEET[kind] is ship.damage)
        yield facts.mine(LoseConditions(SHIP), gain(kind))
        return
    yield ship
    if _on_sheet(facts.sheet) is not Damage.SOUND:
        yield facts.mine(LoseConditions(SHIP, "the damage goes with the ship"))


def _sail(facts: OutcomeContext) -> OutcomeParts:
    ship = _chosen_ship(facts.world, facts.choices) or Repairable(_unlisted(facts.world, UNNAMED))
    if facts.set.d6 == 1:
        ship = ship.but(damage=worst(ship.damage, _on_sheet(facts.sheet))).damaged()
        yield from _keep_damage(facts, ship)
    if ship.damage is Damage.SUNK:
        yield f"{ship.name} sinks."
        return
    yield f"You come through, {counted(facts.set.d10, _trip_unit(facts))} late."
    yield TimeTaken.of(facts.set.d10, _trip_unit(facts))
    if facts.set.d6 == 1:
        yield f"{ship.name} is {ship.status.lower()}: {ship.damage.dice.as_modifier} to sail it."


def _founder(facts: OutcomeContext) -> OutcomeParts:
    unit = _trip_unit(facts)
    dice = facts.dice
    far = dice.randint(1, 6) + dice.randint(1, 10) if dice else 0
    yield f"The GM decides: the ship sinks, or is blown {far or '1d6+1d10'} {unit}s off course."
    yield TimeTaken.of(far, unit)


def _repair_sizes(world: World) -> TaskChoice:
    """The work that a ship is waiting for comes first."""
    needed = {
        option_codes.HOUSE_OR_WRECK if ship.damage is Damage.SUNK else option_codes.HULL
        for ship in _ships(world)
        if ship.damage is not Damage.SOUND
    }
    options = sorted(_REPAIR_SIZE.options, key=lambda option: option.value not in needed)
    return replace(_REPAIR_SIZE, options=tuple(options))


def _repair_choices(now: Circumstances) -> tuple[TaskChoice, ...]:
    sizes = _repair_sizes(now.world)
    size = now.choices.get("size") or sizes.options[0].value
    if size not in _OF_SHIPS:
        return sizes, _THING
    for_a_wreck = size == option_codes.HOUSE_OR_WRECK

    def fits(ship: Repairable) -> bool:
        return ship.needs_repair and (ship.damage is Damage.SUNK) == for_a_wreck

    ships = sorted(_ships(now.world), key=lambda ship: not fits(ship))
    another_first = _on_sheet(now.helped.sheet) is not Damage.SOUND or (
        for_a_wreck and not any(map(fits, ships))
    )
    which = _ship_choice(ships, another_first)
    if which and (now.choices.get("ship") or which[0].options[0].value) != _ANOTHER.value:
        return sizes, *which
    return sizes, *which, _THING


def _to_repair(world: World, choices: Mapping[str, str], owner: Sheet | None) -> Repairable:
    """A ship that was chosen or is on its owner's sheet, or else the thing of that name."""
    name = choices.get("thing", "")
    may_be_a_ship = choices["size"] in _OF_SHIPS
    if may_be_a_ship and (ship := _chosen_ship(world, choices)):
        return ship
    for each in _listed(world):
        if each.name.casefold() == name.casefold():
            return each
    if may_be_a_ship and _on_sheet(owner) is not Damage.SOUND:
        return Repairable(name or _unlisted(world, UNNAMED), damage=_on_sheet(owner))
    if choices["size"] == option_codes.HULL:
        return Repairable(name or _unlisted(world, UNNAMED), damage=Damage.DAMAGED)
    name = name or _unlisted(world, UNNAMED_THINGS[choices["size"]])
    return Repairable(name, is_ship=False, damage=Damage.DAMAGED)


def _why_not_repair(thing: Repairable, choices: Mapping[str, str]) -> str:
    if not thing.needs_repair:
        return f"{thing.name} needs no repair"
    is_a_wreck = Damage.SUNK in (thing.damage, thing.relapse)
    if is_a_wreck and choices["size"] != option_codes.HOUSE_OR_WRECK:
        return f"{thing.name} is a wreck, and needs days of work, not a patch on its hull"
    if thing.is_ship and choices["size"] not in _OF_SHIPS:
        return f"{thing.name} is a ship, so the work is on a hull"
    return ""


def _begin_repair(now: Circumstances) -> Preparation:
    thing = _to_repair(now.world, now.choices, now.helped.sheet)
    return Preparation(why_not=_why_not_repair(thing, now.choices))


def _is_for_good(dice: Set) -> bool:
    return dice.d6 == 6 or dice.d10 == 10


def _best_repair(dice: Set) -> tuple[bool, int, int]:
    """One that holds for good, or else the longest; and then the quickest."""
    days = 0 if _is_for_good(dice) else dice.d6
    return _is_for_good(dice), days, -dice.d10


def _repair(facts: OutcomeContext) -> OutcomeParts:
    owner = facts.target or facts.me.id
    owners_sheet = facts.sheet_of(owner)
    thing = _to_repair(facts.world, facts.choices, owners_sheet)
    if why_not := _why_not_repair(thing, facts.choices):
        yield f"{why_not}."
        return
    unit = REPAIR_TIMES[facts.choices["size"]]
    work = TimeTaken.of(facts.set.d10, unit)
    holds = "for good" if _is_for_good(facts.set) else f"for {counted(facts.set.d6, 'day')}"
    yield f"It takes {counted(facts.set.d10, unit)}, and holds {holds}."
    yield work
    if not _is_for_good(facts.set):
        yield thing.patched(work.minutes + facts.set.d6 * DAY)  # its days start when the work ends
    elif thing.code:
        yield thing.with_damage(Damage.SOUND)
    if thing.is_ship:
        yield f"{thing.name} is {'afloat' if thing.damage is Damage.SUNK else 'sound'} again."
        if not thing.code and _on_sheet(owners_sheet) is not Damage.SOUND:
            yield OfferedEffects(owner, (LoseConditions(SHIP, "the ship is repaired"),))
        elif owners_sheet is None and not thing.code:
            yield OfferedEffects(owner, (LoseConditions(SHIP[:2], "the ship is repaired"),))


TASKS = [
    Task(
        "repair",
        "Repair",
        "The d10 is minutes, hours or days by size. It holds for d6 days, or "
        "for good with a d6 of 6 or a d10 of 10.",
        education(CategoryKind.REPAIR),
        _repair,
        says("It stays broken."),
        best=_best_repair,
        aim=TargetKind.HELP,
        choices=(_REPAIR_SIZE, _WHICH_SHIP, _THING),
        choices_for=_repair_choices,
        prepare=_begin_repair,
    ),
    Task(
        "sail",
        "Sail through trouble",
        "The d10 is the delay, and a d6 of 1 damages the ship: "
        "−1d6 for whoever sails it, then −1d10 in its place, then it sinks.",
        education(CategoryKind.SAILING),
        _sail,
        _founder,
        best=_best_sailing,
        choices=(_WHICH_SHIP, _TRIP),
        choices_for=_sailing_choices,
        prepare=_set_sail,
    ),
]
