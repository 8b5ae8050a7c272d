"""What entering and leaving a scene do to a character."""

from collections.abc import Sequence

from campaigns.history.transaction import CampaignTransaction
from characters.sixten.rulebook import options_of
from rules.sixten import scene as rules
from rules.sixten.scene import Plan
from rules.sixten.sheet import Pc
from rules.wording import counted
from scenes.models import Appearance, Scene
from scenes.sixten import events


def arrive(transaction: CampaignTransaction, appearance: Appearance) -> events.MoodArrival:
    character = appearance.character
    if appearance.entered:  # coming back into a scene does not count as a new scene
        visit = appearance.sixten_visit
        steady = visit.steady and visit.left_as is character.sixten.mood
        transaction.update(appearance, present=True, visit=visit.but(left_as=None, steady=steady))
        transaction.update(character, met=character.met or not appearance.is_masked)
        return events.MoodArrival(character.pk, forced=None, gains=())
    sheet, visit, gained = rules.enter(
        character.sixten, appearance.sixten_plan, options_of(transaction.campaign), transaction.dice
    )
    transaction.update(character, sheet=sheet, met=character.met or not appearance.is_masked)
    visit = visit.but(gained=gained)
    transaction.update(appearance, entered=transaction.campaign.revision, present=True, visit=visit)
    gains = tuple((skill, sheet.skills[skill]) for skill in gained if isinstance(sheet, Pc))
    return events.MoodArrival(
        character.pk, forced=sheet.mood if visit.forced else None, gains=gains
    )


def leave(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    sheet, visit = rules.leave(character.sixten, appearance.sixten_visit)
    transaction.update(character, sheet=sheet, met=character.met and not character.is_extra)
    transaction.update(appearance, present=False, visit=visit)


def leave_at_end(
    transaction: CampaignTransaction, appearance: Appearance
) -> events.MoodRecovery | None:
    """Leave at the scene's end, with the point that a steady mood earns."""
    character = appearance.character
    sheet, threshold = rules.recover(character.sixten, appearance.sixten_visit)
    transaction.update(character, sheet=sheet)
    leave(transaction, appearance)
    if threshold is None:
        return None
    return events.MoodRecovery(
        character=character.pk, is_gmc=character.is_gmc, mood=sheet.mood, threshold=threshold
    )


def enter(transaction: CampaignTransaction, appearance: Appearance) -> events.SixTenEntered:
    return events.SixTenEntered(appearance.scene_id, arrive(transaction, appearance))


def start(
    transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]
) -> events.SixTenSceneStarted:
    arrivals = tuple(arrive(transaction, appearance) for appearance in cast)
    return events.SixTenSceneStarted(scene.pk, arrivals)


def end(
    transaction: CampaignTransaction, scene: Scene, cast: Sequence[Appearance]
) -> events.SixTenSceneEnded:
    recoveries = [leave_at_end(transaction, appearance) for appearance in cast]
    return events.SixTenSceneEnded(scene.pk, tuple(filter(None, recoveries)))


def plan_for_copy(plan: Plan) -> Plan:
    """Pins would only clash with the original's, so the copy's profiles are dealt."""
    return plan.but(pinned=False, waived=())


def unprepared(gmcs: Sequence[Appearance]) -> list[str]:
    plans = (each.sixten_plan for each in gmcs if not each.onlooker)
    bare = [plan for plan in plans if plan.profile is None and not plan.bystander]
    return [f"no profile is dealt for {counted(len(bare), 'GMC')}"] if bare else []
