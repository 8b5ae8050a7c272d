"""The banner from which a player makes a roll that the GM has called for."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Panel
from characters.access import within_reach
from play.sixten import skill_rolls
from play.sixten.call_page import RollOdds
from play.sixten.models import SkillRoll
from play.sixten.notices import MAKING_A_ROLL, rolls_of
from rules.sixten.dice import Pool
from rules.sixten.tasks.base import TargetKind
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup


@dataclass(frozen=True)
class CallBanner(Panel):
    template = "play/sixten/_call_banner.html"

    id: int
    url: str  # of the roll's page
    who: str
    task: str
    rival: str
    reason: str
    is_secret: bool
    prospect: RollOdds
    extra_dice: Pool | None
    first: str  # what has to be settled on the roll's page, as a button says it
    has_gift: bool
    real_dice: bool
    is_folded: bool  # so as not to cover dice that have just been cast
    more: int  # calls on this PC that wait behind it


def banners(seat: Seat, section: str) -> Iterator[CallBanner]:
    """One for each PC at a time."""
    if seat.is_gm or section == MAKING_A_ROLL:
        return
    waiting: dict[int, list[SkillRoll]] = {}
    for roll in sorted(rolls_of(seat), key=lambda each: each.pk):
        if roll.character.is_held_by(seat) and not (roll.cast or roll.reading):
            waiting.setdefault(roll.character_id, []).append(roll)
    has_dice = any(
        each.cast and each.character.is_held_by(seat) for each in rolls_of(seat) if not each.reading
    )
    for roll, *later in waiting.values():
        yield _banner(seat, roll, len(later), is_folded=has_dice and section == "roll")


def _banner(seat: Seat, roll: SkillRoll, more: int, is_folded: bool) -> CallBanner:
    roll.character.campaign = seat.campaign
    setup = skill_rolls.attempt(roll.character, RollDeclaration(roll.task), roll)
    viewpoint = Viewpoint(seat.campaign, is_gm=False)
    unfinished = skill_rolls.unfinished(roll.character) if _has_cast(seat, roll) else None
    return CallBanner(
        id=roll.pk,
        url=(unfinished or roll).get_absolute_url(),
        who=roll.character.name,
        task=setup.task.name,
        rival=viewpoint.character(roll.rival.character_id) if roll.rival else "",
        reason=roll.reason,
        is_secret=roll.secret,
        prospect=RollOdds.of(setup),
        extra_dice=roll.extra_dice,
        first="First use your last roll" if unfinished else _to_settle(roll, setup),
        has_gift="" in setup.gifts_on_offer.values(),
        real_dice=seat.real_dice,
        is_folded=is_folded,
        more=more,
    )


def _has_cast(seat: Seat, roll: SkillRoll) -> bool:
    return any(each.cast and each.character_id == roll.character_id for each in rolls_of(seat))


def _to_settle(roll: SkillRoll, setup: RollSetup) -> str:
    if setup.why_not:
        return "See what you can do"
    is_aimed = setup.task.aim is not TargetKind.NONE and not roll.opposed
    if is_aimed and len(within_reach(roll.character)) > 1:
        return "Choose whom, then roll"
    return "Choose how, then roll" if setup.choices_on_offer else ""
