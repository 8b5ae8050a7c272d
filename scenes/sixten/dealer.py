"""Keeps the stored plan within the no-repeat rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign
from characters.sixten.rulebook import rulebook_of
from rules.errors import RuleError
from rules.sixten import dealing
from rules.sixten.dealing import Hold, NoRepeatRule, ProfileAssignment
from rules.sixten.profiles import AnyProfile
from rules.sixten.scene import Plan
from rules.wording import listed
from scenes.models import Appearance
from scenes.sixten import affected_scenes, events

WIDENINGS = 3  # of the part that is solved, before it is the whole plan


@dataclass(frozen=True)
class Remedy:
    """A way out of a deadlock: waive a rule for one appearance or, with no rule, unpin it."""

    scene: int
    character: int
    rule: NoRepeatRule | None = None

    def __str__(self) -> str:
        return f"{self.scene}:{self.character}:{self.rule or ''}"


Remedies = Sequence[Remedy]
Deal = tuple[dict[int, Appearance], dict[int, AnyProfile]]


@dataclass(frozen=True)
class Fault:
    text: str
    unpin: Remedy | None
    waivers: list[Remedy]


class Deadlock(RuleError):
    def __init__(self, faults: list[Fault]) -> None:
        names = listed(fault.text for fault in faults)
        super().__init__(f"The no-repeat rules leave no deal for {names}.")
        self.faults = faults


def acting(appearances: Iterable[Appearance]) -> list[Appearance]:
    gmcs = (each for each in appearances if each.character.is_gmc)
    return [each for each in gmcs if not (each.sixten_plan.bystander or each.is_void)]


def role_of(appearance: Appearance) -> ProfileAssignment:
    plan = appearance.sixten_plan
    return ProfileAssignment(
        id=appearance.pk,
        gmc=appearance.character_id,
        scene=appearance.scene_id,
        profile=plan.profile,
        hold=Hold.FIXED if appearance.entered else _planned_hold(plan),
        waived=plan.waived,
    )


def _planned_hold(plan: Plan) -> Hold:
    return Hold.PINNED if plan.pinned else Hold.DEALT


_chosen_remedies: ContextVar[Remedies] = ContextVar("chosen_remedies", default=())


@contextmanager
def trying(remedies: Remedies) -> Iterator[None]:
    """Any action that is taken meanwhile applies these before it deals, as a part of itself."""
    token = _chosen_remedies.set(remedies)
    try:
        yield
    finally:
        _chosen_remedies.reset(token)


def has_remedies() -> bool:
    return bool(_chosen_remedies.get())


def reassign_profiles(transaction: CampaignTransaction, deal_all: bool = False) -> int:
    """`redeal`, with its line in the log. Says how many profiles changed."""
    moves = redeal(transaction, deal_all)
    if moves:
        transaction.log(events.ProfilesDealt(moves), secret=True)
    return len(moves)


def redeal(transaction: CampaignTransaction, deal_all: bool = False) -> events.ProfileMoves:
    """Solve the plan, and move the dealt profiles that must move.

    Except for extras, a GMC without a profile gets one only with `deal_all`, or once the scene has
    started.
    """
    for remedy in _chosen_remedies.get():
        _apply(transaction, remedy)
    scenes = affected_scenes.changed_by(transaction)
    if deal_all:
        scenes |= affected_scenes.undealt(transaction.campaign)
    if affected_scenes.has_other_profiles(transaction):
        transaction.campaign.memo.clear()  # it may hold the rulebook from before the change
        scenes |= affected_scenes.upset_by_other_profiles(transaction.campaign)
        by_id, dealt = _dealt_nearby(transaction, scenes) or _dealt_with_waivers(transaction)
    elif scenes:
        by_id, dealt = _dealt_nearby(transaction, scenes) or _dealt_whole(transaction)
    else:
        return ()

    changed = []
    for pk, appearance in by_id.items():
        plan = appearance.sixten_plan
        before = plan.profile
        due = before or deal_all or appearance.entered or appearance.character.is_extra
        if due and not (before and before.value == dealt[pk].value):
            transaction.update(appearance, plan=plan.but(profile=dealt[pk], pinned=False))
            changed.append((appearance.scene_id, appearance.character_id, before, dealt[pk]))
    return tuple(changed)


def _dealt_nearby(transaction: CampaignTransaction, scenes: set[int]) -> Deal | None:
    """Deal only these scenes, with every other profile fixed, so the whole plan stays legal."""
    profiles = rulebook_of(transaction.campaign).profiles
    for _ in range(WIDENINGS):
        appearances = acting(affected_scenes.gmc_appearances(transaction, scenes))
        near = {each.pk: each for each in appearances if each.scene_id in scenes}
        if all(each.sixten_plan.profile or each.pk in near for each in appearances):
            assignments = [
                _assignment_now(transaction, each)
                if each.pk in near
                else role_of(each).but(hold=Hold.FIXED)
                for each in appearances
            ]
            dealt = dealing.deal_if_possible(assignments, transaction.dice, profiles)
            if dealt is not None:
                return near, dealt
        scenes = scenes | {each.scene_id for each in appearances if not each.entered}
    return None


def _dealt_whole(transaction: CampaignTransaction) -> Deal:
    rows = Appearance.in_order(transaction.campaign).filter(character__is_gmc=True)
    by_id = {each.pk: each for each in acting(Appearance.with_characters(rows))}
    assignments = [_assignment_now(transaction, appearance) for appearance in by_id.values()]
    profiles = rulebook_of(transaction.campaign).profiles
    try:
        return by_id, dealing.deal(assignments, transaction.dice, profiles)
    except dealing.NoDeal as error:
        stuck_first = sorted(error.at_fault.items(), key=lambda item: bool(item[0].held))
        faults = [
            _fault(transaction, by_id[assignment.id], assignment, rules, assignments)
            for assignment, rules in stuck_first
        ]
        raise Deadlock(faults) from None


def _dealt_with_waivers(transaction: CampaignTransaction) -> Deal:
    """A change of house profiles is never refused: where no deal is left, a profile is shared."""
    while True:
        try:
            return _dealt_whole(transaction)
        except Deadlock as deadlock:
            waivers = (each for fault in deadlock.faults for each in fault.waivers)
            sharing = next((each for each in waivers if each.rule is NoRepeatRule.SHARING), None)
            if sharing is None:
                raise
            _apply(transaction, sharing)


def _assignment_now(transaction: CampaignTransaction, appearance: Appearance) -> ProfileAssignment:
    """A profile is fixed only after the action that settles it has passed the rules."""
    assignment = role_of(appearance)
    plan = appearance.sixten_plan
    if plan.profile is None or appearance.entered in (None, transaction.campaign.revision):
        is_removed = str(plan.profile) not in _profile_ids(transaction.campaign)
        return assignment.but(hold=Hold.DEALT if is_removed else _planned_hold(plan))
    changes = transaction.changes
    is_replanned = affected_scenes.is_replanned(transaction, appearance)
    if is_replanned or changes.touches(appearance, "deleted_at"):
        return assignment.but(hold=Hold.PINNED)
    # While the GMC was in the bin, its profile was free for others to take.
    if changes.touches(appearance.character, "deleted_at"):
        return assignment.but(hold=Hold.PINNED)
    return assignment


def _profile_ids(campaign: Campaign) -> set[str]:
    return campaign.once("profile ids", lambda: set(map(str, rulebook_of(campaign).profiles)))


def replan(transaction: CampaignTransaction, appearance: Appearance, plan: Plan) -> None:
    if plan != appearance.sixten_plan:
        event = events.PlanChanged(
            scene=appearance.scene_id,
            character=appearance.character_id,
            before=appearance.sixten_plan,
            after=plan,
        )
        transaction.update(appearance, plan=plan)
        transaction.log(event, secret=True)


def _apply(transaction: CampaignTransaction, remedy: Remedy) -> None:
    rows = Appearance.of(transaction.campaign)
    for appearance in acting(rows.filter(scene=remedy.scene, character=remedy.character)):
        plan = appearance.sixten_plan
        if remedy.rule:
            waived = tuple(sorted({*plan.waived, remedy.rule}))
            replan(transaction, appearance, plan.but(waived=waived))
        else:
            replan(transaction, appearance, plan.but(pinned=False))


def _fault(
    transaction: CampaignTransaction,
    appearance: Appearance,
    assignment: ProfileAssignment,
    rules: set[NoRepeatRule],
    plan: list[ProfileAssignment],
) -> Fault:
    held = (
        f" ({assignment.held.label}, {assignment.hold})"
        if assignment.held
        else _room_left(assignment, plan, rulebook_of(transaction.campaign).profiles)
    )
    unplayed = appearance.entered in (None, transaction.campaign.revision)
    unpin = Remedy(appearance.scene_id, appearance.character_id)
    return Fault(
        text=f"{appearance}{held}",
        unpin=unpin if appearance.sixten_plan.pinned and unplayed else None,
        waivers=[
            Remedy(appearance.scene_id, appearance.character_id, rule) for rule in sorted(rules)
        ],
    )


def _room_left(
    assignment: ProfileAssignment, plan: list[ProfileAssignment], profiles: Sequence[AnyProfile]
) -> str:
    blocked = dealing.in_the_way(plan, assignment, profiles)
    free = [profile.label for profile in profiles if profile not in blocked]
    if len(free) <= len(blocked):
        return f" (can only have {listed(free, 'or')})" if free else " (has no profile left)"
    return f" (cannot have {listed((each.label for each in blocked), 'or')})" if blocked else ""
