"""What the tuner may change in a fight, and one way of changing it."""

from typing import NamedTuple

from rules.sides import Side
from rules.sixten import gmcs
from rules.sixten.dealing import ProfileAssignment
from rules.sixten.fight.state import Conflict, Fighter, FighterState
from rules.sixten.forecast import Setup
from rules.sixten.profiles import AnyProfile
from rules.sixten.sheet import Sheet
from rules.sixten.skills import MAX_STAT
from rules.sixten.thresholds import MAX_THRESHOLD, Track
from rules.state import State

FURTHER_EXTRAS = 4  # beyond the GM's limit, when looking for what would reach the aim
STOCK = "ruffian"  # what is tried then, where the foes have no extras


class Extras(State, frozen=True):
    """GMCs who share a name and are told apart by number, such as Raider 1 and Raider 2."""

    name: str
    members: tuple[int, ...]  # the last is the first to go
    model: Fighter  # what one more is like
    fewest: int
    most: int
    last_number: int = 0


class Scope(State, frozen=True):
    """The fight as it stands, and what may change in it."""

    setup: Setup
    scene: int
    plan: tuple[ProfileAssignment, ...]  # as much of the campaign's as this scene bears on
    profiles: tuple[AnyProfile, ...]
    room: int  # for how many more characters
    extras: tuple[Extras, ...] = ()
    pinned: tuple[int, ...] = ()  # the GMCs whose pin is to be kept
    settled: tuple[int, ...] = ()  # those who have pulled from their profile already
    edits_sheets: bool = False


class Lineup(State, frozen=True):
    numbers: tuple[int, ...]  # of each kind of extras
    profiles: dict[int, str]  # for each GMC whose profile may change
    health: int = 100  # the foes' threshold, per cent
    trait: int = 0  # added to the Trait that the foes fight by


def newcomer_id(kind: int, place: int) -> int:
    """Below zero, where no character's is."""
    return -(1000 * kind + place + 1)


def is_newcomer(fighter: int) -> bool:
    return fighter < 0


def ids_of_kind(scope: Scope, kind: int) -> list[int]:
    """Of all who are, or could come to be, among those extras."""
    extras = scope.extras[kind]
    return [*extras.members, *(newcomer_id(kind, place) for place in range(extras.most))]


def leavers(scope: Scope, numbers: tuple[int, ...]) -> list[int]:
    pairs = zip(scope.extras, numbers, strict=True)
    return [member for extras, number in pairs for member in extras.members[number:]]


def newcomers(scope: Scope, numbers: tuple[int, ...]) -> list[Fighter]:
    return [
        extras.model.but(
            id=newcomer_id(kind, place), name=f"{extras.name} {extras.last_number + place + 1}"
        )
        for kind, (extras, number) in enumerate(zip(scope.extras, numbers, strict=True))
        for place in range(number - len(extras.members))
    ]


def usual_numbers(scope: Scope) -> tuple[int, ...]:
    """As near to the present ones as the limits allow."""
    return tuple(max(each.fewest, min(each.most, len(each.members))) for each in scope.extras)


def is_possible(scope: Scope, numbers: tuple[int, ...]) -> bool:
    """Whether they all fit in, and there are still two sides."""
    fight = scope.setup.fight.but(cast=tuple(cast_with(scope, numbers)))
    has_sides = Side.PARTY in fight.contenders and not fight.decided
    return has_sides and len(newcomers(scope, numbers)) <= scope.room


def cast_with(scope: Scope, numbers: tuple[int, ...]) -> list[Fighter]:
    gone = leavers(scope, numbers)
    staying = [each for each in scope.setup.fight.cast if each.id not in gone]
    return staying + newcomers(scope, numbers)


def is_free(scope: Scope, fighter: Fighter) -> bool:
    """Whether the tuner chooses the fighter's profile."""
    return fighter.is_gmc and fighter.id not in scope.pinned and fighter.id not in scope.settled


def setup_of(scope: Scope, lineup: Lineup) -> Setup:
    setup = scope.setup
    by_id = {profile.value: profile for profile in scope.profiles}
    cast = []
    for fighter in cast_with(scope, lineup.numbers):
        if fighter.id in lineup.profiles:
            fighter = fighter.but(profile=by_id[lineup.profiles[fighter.id]])
        cast.append(fighter.but(sheet=sheet_in(lineup, fighter, setup.fight.conflict)))
    joining = (each.id for each in newcomers(scope, lineup.numbers))
    unplaced = (*setup.unplaced, *joining) if setup.fight.options.random_place else ()
    return setup.but(fight=setup.fight.but(cast=tuple(cast)), unplaced=unplaced)


def sheet_in(lineup: Lineup, fighter: Fighter, conflict: Conflict) -> Sheet:
    sheet = fighter.sheet
    if not fighter.is_gmc or fighter.side is Side.PARTY or sheet.helpless:
        return sheet
    threshold = conflict.threshold
    if lineup.health != 100:
        track = sheet.thresholds[threshold]
        most = round(track.most * lineup.health / 100)
        most = max(gmcs.MIN_THRESHOLD, min(MAX_THRESHOLD, most))
        sheet = sheet.with_track(threshold, Track(track.resized(most).now, most))
    if lineup.trait:
        stat = threshold.skill.stat
        rating = max(1, min(MAX_STAT, sheet.stats[stat] + lineup.trait))
        sheet = sheet.but(stats={**sheet.stats, stat: rating})
    return sheet


def widened(scope: Scope) -> Scope:
    """Past the GM's limits: no pin holds, more extras can come, and the foes' sheets can change."""
    extras = [
        each.but(
            fewest=sum(member in scope.settled for member in each.members),
            most=each.most + FURTHER_EXTRAS,
        )
        for each in scope.extras
    ]
    if all(each.model.side is Side.PARTY for each in extras):
        sheet = gmcs.STOCK[STOCK]
        model = Fighter(0, "", sheet, stance=FighterState.opening(sheet), side=Side.FOES)
        extras.append(Extras(STOCK.title(), (), model, fewest=0, most=2 * FURTHER_EXTRAS))
    return scope.but(extras=tuple(extras), pinned=(), edits_sheets=True)


class Liberties(NamedTuple):
    """How a lineup from the widened scope goes past the GM's limits."""

    unpinned: tuple[int, ...]
    kinds: tuple[int, ...]  # the places of those extras whose number is out of bounds
    health: bool
    trait: bool


def liberties(scope: Scope, lineup: Lineup) -> Liberties:
    fight = scope.setup.fight
    allowed = [range(each.fewest, each.most + 1) for each in scope.extras] + [range(1)]
    return Liberties(
        unpinned=tuple(
            pk for pk in scope.pinned if lineup.profiles.get(pk) != str(fight[pk].profile)
        ),
        kinds=tuple(
            kind for kind, number in enumerate(lineup.numbers) if number not in allowed[kind]
        ),
        health=lineup.health != 100,
        trait=lineup.trait != 0,
    )


def narrowed(scope: Scope, lineup: Lineup) -> Lineup:
    """One from the widened scope that takes no liberties, as the scope itself has it."""
    profiles = {pk: each for pk, each in lineup.profiles.items() if pk not in scope.pinned}
    return Lineup(lineup.numbers[: len(scope.extras)], profiles)
