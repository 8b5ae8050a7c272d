"""The two no-repeat rules, and dealing profiles under them.

A plan is a list of roles, with each GMC's in the order in which they are played.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import assert_never

from rules.errors import RuleError
from rules.sixten import profile_solver
from rules.sixten.profiles import AnyProfile, Profile
from rules.state import LabelledEnum, State

BIT = {profile: 1 << place for place, profile in enumerate(Profile)}
PROFILE = {bit: profile for profile, bit in BIT.items()}
ANY = sum(BIT.values())
BOOK_PROFILES = tuple(Profile)


class NoRepeatRule(LabelledEnum):
    SEQUENCE = "sequence"
    SHARING = "sharing"

    @property
    def label(self) -> str:
        match self:
            case NoRepeatRule.SEQUENCE:
                return "a new profile for each appearance"
            case NoRepeatRule.SHARING:
                return "no shared profile in a scene"
            case _:
                assert_never(self)

    @property
    def breach(self) -> str:
        match self:
            case NoRepeatRule.SEQUENCE:
                return "the repeat"
            case NoRepeatRule.SHARING:
                return "a shared profile"
            case _:
                assert_never(self)


class Hold(LabelledEnum):
    DEALT = "dealt"
    PINNED = "pinned"
    FIXED = "fixed"


class ProfileAssignment(State, frozen=True):
    """One GMC acting in one scene."""

    id: int
    gmc: int
    scene: int
    profile: AnyProfile | None = None
    hold: Hold = Hold.DEALT
    waived: tuple[NoRepeatRule, ...] = ()

    @property
    def held(self) -> AnyProfile | None:
        return None if self.hold is Hold.DEALT else self.profile


class NoDeal(RuleError):
    """No deal keeps the pins and both rules. Free any one of `at_fault`, and the rest have one."""

    def __init__(self, at_fault: dict[ProfileAssignment, set[NoRepeatRule]]) -> None:
        super().__init__("No deal can keep these pins and both no-repeat rules.")
        self.at_fault = at_fault


class _Palette:
    """A bit for each profile's id, so that two copies of one profile are always the same.

    A profile that the campaign no longer has keeps a bit where it is held, but is never dealt.
    """

    def __init__(self, plan: Sequence[ProfileAssignment], profiles: Sequence[AnyProfile]) -> None:
        held = {role.held.value: role.held for role in plan if role.held}
        by_id = {profile.value: profile for profile in profiles}
        by_id |= {key: profile for key, profile in held.items() if key not in by_id}
        self.bit = {key: 1 << place for place, key in enumerate(by_id)}
        self.profile = {self.bit[key]: profile for key, profile in by_id.items()}
        self.dealable = (1 << len(profiles)) - 1

    def options(self, role: ProfileAssignment) -> int:
        return self.bit[role.held.value] if role.held else self.dealable

    def liked(self, role: ProfileAssignment) -> int:
        return self.bit.get(role.profile.value, 0) & self.options(role) if role.profile else 0


def in_the_way(
    plan: Sequence[ProfileAssignment],
    role: ProfileAssignment,
    profiles: Sequence[AnyProfile] = BOOK_PROFILES,
) -> dict[AnyProfile, ProfileAssignment]:
    """Those of `profiles` that `role` cannot be pinned to, each with the role that holds it."""
    plan = [each.but(hold=Hold.PINNED) if each.id == role.id else each for each in plan]
    holders: dict[str, ProfileAssignment] = {}
    for _, group in _groups(plan, len(profiles)):
        members = [plan[index] for index in group]
        if any(member.id == role.id for member in members):
            others = (each for each in members if each.id != role.id)
            holders |= {each.held.value: each for each in others if each.held}
    return {profile: holders[profile.value] for profile in profiles if profile.value in holders}


def deal(
    plan: Sequence[ProfileAssignment], dice: Random, profiles: Sequence[AnyProfile] = BOOK_PROFILES
) -> dict[int, AnyProfile]:
    """A profile for every role. A dealt one moves only if the others cannot all stay with it."""
    dealt = deal_if_possible(plan, dice, profiles)
    if dealt is None:
        options = list(map(_Palette(plan, profiles).options, plan))
        raise NoDeal(_at_fault(plan, list(_groups(plan, len(profiles))), options, dice))
    return dealt


def deal_if_possible(
    plan: Sequence[ProfileAssignment], dice: Random, profiles: Sequence[AnyProfile] = BOOK_PROFILES
) -> dict[int, AnyProfile] | None:
    """Without the long search for who is at fault."""
    palette = _Palette(plan, profiles)
    groups = [group for _, group in _groups(plan, len(profiles))]
    options = list(map(palette.options, plan))
    liked = list(map(palette.liked, plan))

    dealt = profile_solver.solve(options, groups, liked, dice)
    if dealt is None:
        return None
    for index, wish in enumerate(liked):
        if wish and dealt[index] != wish:
            kept = [
                liked[other] if other == index or dealt[other] == liked[other] else mask
                for other, mask in enumerate(options)
            ]
            dealt = profile_solver.solve(kept, groups, liked, dice) or dealt

    for crowd in _casts(plan):
        if len(crowd) > len(profiles):
            new = [index for index in crowd if not liked[index]]
            unpinned = [index for index in crowd if not plan[index].held]
            _even_out(dealt, crowd, new, groups, palette.dealable)
            _even_out(dealt, crowd, unpinned, groups, palette.dealable)
    return {role.id: palette.profile[bit] for role, bit in zip(plan, dealt, strict=True)}


def _indexes_by(
    plan: Sequence[ProfileAssignment], key: Callable[[ProfileAssignment], int]
) -> list[list[int]]:
    found = defaultdict(list)
    for index, role in enumerate(plan):
        found[key(role)].append(index)
    return list(found.values())


def _casts(plan: Sequence[ProfileAssignment]) -> list[list[int]]:
    return _indexes_by(plan, lambda role: role.scene)


def _groups(
    plan: Sequence[ProfileAssignment], profile_count: int
) -> Iterator[tuple[NoRepeatRule, profile_solver.Group]]:
    """The roles, by index, that must all differ."""
    for appearances in _indexes_by(plan, lambda role: role.gmc):
        for pair in pairwise(appearances):
            if not any(NoRepeatRule.SEQUENCE in plan[index].waived for index in pair):
                yield NoRepeatRule.SEQUENCE, pair
    for cast in _casts(plan):
        if len(cast) <= profile_count:
            bound = [index for index in cast if NoRepeatRule.SHARING not in plan[index].waived]
            # Fixed profiles that a larger cast once shared stay as they are.
            fixed = {
                str(plan[index].profile): index for index in bound if plan[index].hold is Hold.FIXED
            }
            loose = [index for index in bound if plan[index].hold is not Hold.FIXED]
            yield NoRepeatRule.SHARING, (*fixed.values(), *loose)


def _even_out(
    dealt: list[int],
    crowd: list[int],
    movable: list[int],
    groups: list[profile_solver.Group],
    dealable: int,
) -> None:
    """Even out a crowd's repeats, by chains of moves from a common profile to a rare one."""
    allowed = dict.fromkeys(movable, dealable)
    for group in groups:
        for index in allowed.keys() & group:
            for other in group:
                if other != index:
                    allowed[index] &= ~dealt[other]

    def chain(source: int, uses: Counter[int]) -> list[tuple[int, int]]:
        paths: dict[int, list[tuple[int, int]]] = {source: []}
        queue = [source]
        for bit in queue:
            if uses[bit] + 2 <= uses[source]:
                return paths[bit]
            for index in movable:
                if dealt[index] == bit:
                    for step in profile_solver.bits(allowed[index] & ~sum(paths)):
                        paths[step] = [*paths[bit], (index, step)]
                        queue.append(step)
        return []

    while True:
        uses = Counter(dealt[index] for index in crowd)
        for bit, _ in uses.most_common():
            moves = chain(bit, uses)
            if moves:
                break
        else:
            return
        for index, bit in moves:
            dealt[index] = bit


def _at_fault(
    plan: Sequence[ProfileAssignment],
    groups_by_rule: list[tuple[NoRepeatRule, profile_solver.Group]],
    options: list[int],
    dice: Random,
) -> dict[ProfileAssignment, set[NoRepeatRule]]:
    """Shrink the plan, by ever smaller cuts, to roles that have no deal even by themselves."""

    def groups_among(kept: Collection[int]) -> list[tuple[NoRepeatRule, profile_solver.Group]]:
        found = []
        for rule, group in groups_by_rule:
            members = tuple(index for index in group if index in kept)
            if len(members) > 1:
                found.append((rule, members))
        return found

    def has_no_deal(kept: set[int]) -> bool:
        masks = [mask if index in kept else 1 for index, mask in enumerate(options)]
        groups = [group for _, group in groups_among(kept)]
        return profile_solver.solve(masks, groups, [0] * len(plan), dice) is None

    core = set(range(len(plan)))
    size = len(plan)
    while size > 1:
        size = (size + 1) // 2
        order = sorted(core)
        for start in range(0, len(order), size):
            rest = core.difference(order[start : start + size])
            if has_no_deal(rest):
                core = rest
    binding = groups_among(core)
    at_fault = {}
    for index in sorted(core):
        at_fault[plan[index]] = {rule for rule, group in binding if index in group}
    return at_fault
