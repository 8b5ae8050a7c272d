"""Giving a roll its result, and what follows from it."""

from campaigns.clock import report_time
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Seat
from characters.access import within_reach
from characters.dice import dice_for
from characters.models import Character
from play.sixten import events, skill_rolls
from play.sixten.actions import gifts, repairables, slipping
from play.sixten.actions.effects import affect, deliver
from play.sixten.models import PendingEffect, SkillRoll
from play.sixten.stored import EffectBundle, RollDraft
from rules.errors import RuleError
from rules.sixten.tasks import foraging
from rules.sixten.tasks.results import RollOutcome

NO_ROLL = "No roll."


def use(transaction: CampaignTransaction, seat: Seat, skill_roll: SkillRoll) -> None:
    character = skill_roll.character
    resolver = skill_rolls.result(skill_roll, within_reach(character))
    with dice_for(transaction, character) as dice:
        outcome = resolver.read(dice)
    _settle(transaction, skill_roll, outcome)
    report_time(transaction, character.pk, resolver.cause, outcome.minutes)
    gifts.pay_xp(transaction, character, resolver.gift)
    for thing in outcome.repairables:
        repairables.save(transaction, thing)
    targets = Character.objects.in_bulk([offer.who for offer in outcome.offers])
    for offer in outcome.offers:
        if offer.who in targets:
            secret = skill_roll.secret or offer.secret
            bundle = EffectBundle(resolver.cause, offer.effects, secret=secret)
            target = targets[offer.who]
            pending = PendingEffect(source=character, roll=skill_roll, target=target, parcel=bundle)
            deliver(transaction, seat, pending)
    hunts = outcome.game.hunts if outcome.game else skill_roll.repeats
    if hunts:
        _call_for_hunts(transaction, skill_roll, hunts)


def _call_for_hunts(transaction: CampaignTransaction, after: SkillRoll, number: int) -> None:
    """One at a time, so that they do not bury the page."""
    transaction.create(
        SkillRoll(
            character=after.character,
            task=foraging.HUNT_TASK.key,
            repeats=number - 1,
            secret=after.secret,
            called=True,
            draft=RollDraft(),
        )
    )


def without_dice(
    transaction: CampaignTransaction, skill_roll: SkillRoll, line: str = NO_ROLL
) -> None:
    transaction.update(skill_roll, rolled=transaction.campaign.revision)
    _settle(transaction, skill_roll, RollOutcome(lines=(line,)))


def for_lack_of_category(transaction: CampaignTransaction, skill_roll: SkillRoll) -> None:
    """There is no roll, and the PC takes what comes of that."""
    task = skill_roll.as_task
    if task.otherwise is None:
        raise RuleError("Nothing comes of lacking that.")
    _, effects = task.otherwise
    without_dice(transaction, skill_roll)
    bundle = EffectBundle(task.name, effects, secret=skill_roll.secret)
    affect(transaction, skill_roll.character, bundle)


def _settle(transaction: CampaignTransaction, skill_roll: SkillRoll, outcome: RollOutcome) -> None:
    transaction.update(
        skill_roll,
        reading=outcome,
        awaits_disaster=bool(outcome.collisions),
        awaits_hunt=bool(outcome.game and outcome.game.beast),
    )
    character = skill_roll.character_id
    house = skill_roll.house.name if skill_roll.house else ""
    read = events.TaskRead(character, skill_roll.task, outcome, house)
    transaction.log(read, skill_roll.is_hidden)
    for contest in skill_rolls.contests(skill_roll):
        transaction.log(contest, skill_roll.secret)
    slipping.settle(transaction, skill_roll)
