"""Which lineups keep both no-repeat rules, here and in the scenes around."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from rules.errors import RuleError
from rules.sixten import dealing
from rules.sixten.dealing import Hold, ProfileAssignment
from rules.sixten.tuning import lineups
from rules.sixten.tuning.lineups import Lineup, Scope


def nearby(plan: Sequence[ProfileAssignment], scene: int) -> tuple[ProfileAssignment, ...]:
    """The part of a plan that can give way to this scene, with whatever borders on it fixed.

    A deal for the part is a deal for the whole. A role with no profile cannot be fixed, so its
    scene joins the part.
    """
    loose = (each for each in _with_neighbours(plan, {scene}) if each.hold is Hold.DEALT)
    scenes = {scene, *(each.scene for each in loose)}
    while True:
        roles = _with_neighbours(plan, scenes)
        undealt = {each.scene for each in roles if each.profile is None} - scenes
        if not undealt:
            return tuple(it if it.scene in scenes else it.but(hold=Hold.FIXED) for it in roles)
        scenes |= undealt


def _with_neighbours(
    plan: Sequence[ProfileAssignment], scenes: set[int]
) -> list[ProfileAssignment]:
    """Each GMC's roles, from the one before these scenes to the one after them."""
    by_gmc = defaultdict(list)
    for role in plan:
        by_gmc[role.gmc].append(role)
    found = []
    for roles in by_gmc.values():
        if inside := [place for place, role in enumerate(roles) if role.scene in scenes]:
            found += roles[max(0, inside[0] - 1) : inside[-1] + 2]
    return found


def _plan_with(scope: Scope, numbers: tuple[int, ...]) -> list[ProfileAssignment]:
    """An extra who has entered the scene keeps a place in the plan, even after leaving."""
    gone = lineups.leavers(scope, numbers)
    staying = [
        role
        for role in scope.plan
        if not (role.scene == scope.scene and role.gmc in gone and role.hold is not Hold.FIXED)
    ]
    joining = lineups.newcomers(scope, numbers)
    return staying + [ProfileAssignment(each.id, each.id, scope.scene) for each in joining]


def is_legal(scope: Scope, lineup: Lineup) -> bool:
    """Dealt profiles elsewhere may move to make room. Pinned and fixed ones may not."""
    by_id = {profile.value: profile for profile in scope.profiles}
    plan = [
        role.but(profile=by_id[lineup.profiles[role.gmc]], hold=Hold.PINNED)
        if role.scene == scope.scene and role.gmc in lineup.profiles
        else role
        for role in _plan_with(scope, lineup.numbers)
    ]
    try:
        return dealing.deal_if_possible(plan, Random(0), scope.profiles) is not None
    except RuleError:  # too tangled to tell
        return False


class Dealer:
    """Deals the scene for one number of extras. It sees what is in plain sight, and is quick.

    Whether the scenes around can then give way is for `is_legal` to say.
    """

    def __init__(self, scope: Scope, numbers: tuple[int, ...]) -> None:
        plan = _plan_with(scope, numbers)
        cast = lineups.cast_with(scope, numbers)
        free = {each.id for each in cast if lineups.is_free(scope, each)}
        here = [role for role in plan if role.scene == scope.scene]
        self.options = {
            role.gmc: _not_repeated(scope, plan, role) for role in here if role.gmc in free
        }
        self.held = Counter(role.held.value for role in here if role.held and role.gmc not in free)
        # A crowd shares the profiles as evenly as it can.
        size = max(len(here), len(scope.profiles))
        self.share, self.spare = divmod(size, len(scope.profiles))

    def deal(self, wishes: Mapping[int, str], dice: Random) -> dict[int, str] | None:
        """The earlier wishes are granted first, and the other GMCs get whatever is left."""
        uses = self.held.copy()
        spare = self.spare - sum(max(0, number - self.share) for number in uses.values())
        dealt = {}

        def has_room(profile: str) -> bool:
            return uses[profile] < self.share or (uses[profile] == self.share and spare > 0)

        def give(gmc: int, profile: str) -> None:
            nonlocal spare
            if uses[profile] == self.share:
                spare -= 1
            uses[profile] += 1
            dealt[gmc] = profile

        for gmc, profile in wishes.items():
            if profile in self.options.get(gmc, ()) and has_room(profile):
                give(gmc, profile)
        for gmc, options in self.options.items():
            if gmc not in dealt:
                left = list(filter(has_room, options))
                if not left:
                    return None
                give(gmc, dice.choice(left))
        return dealt


def _not_repeated(
    scope: Scope, plan: Sequence[ProfileAssignment], role: ProfileAssignment
) -> list[str]:
    own = [each for each in plan if each.gmc == role.gmc]
    barred = dealing.in_the_way(own, role, scope.profiles)
    return [profile.value for profile in scope.profiles if profile not in barred]
