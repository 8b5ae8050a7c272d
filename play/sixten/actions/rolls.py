"""Making a roll, choosing its sets and using it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.access import within_reach
from characters.dice import dice_for
from characters.models import Character, LedgerLine
from play.sixten import events, skill_rolls
from play.sixten.actions import repairables, slipping
from play.sixten.actions.effects import affect, deliver
from play.sixten.models import PendingEffect, SkillRoll
from play.sixten.stored import EffectBundle, RollDraft
from rules.errors import RuleError
from rules.sixten.dice import Roll
from rules.sixten.effects import ChangePoints
from rules.sixten.tasks import catalog
from rules.sixten.tasks.declaring import RollDeclaration
from rules.sixten.tasks.results import MadeRoll, RollChoices, RollOutcome, RollResolver
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def roll(
    seat: Seat,
    character: Character,
    asked: RollDeclaration,
    faces: str | None,
    secret: bool,
    key: str,
) -> SkillRoll:
    with write(seat, key) as transaction:
        skill_roll = SkillRoll(
            character=character, task=asked.task, secret=secret, draft=RollDraft()
        )
        _roll_dice(transaction, seat, transaction.create(skill_roll), asked, faces)
        transaction.remember_dice(real=faces is not None)
        return skill_roll


def roll_called(seat: Seat, check: SkillRoll, asked: RollDeclaration, faces: str | None) -> None:
    with write(seat) as transaction:
        _roll_dice(transaction, seat, _still_unrolled(transaction, check), asked, faces)
        transaction.remember_dice(real=faces is not None)


def roll_for_all(seat: Seat, called: Sequence[SkillRoll]) -> str | None:
    """Roll whatever is still to be rolled, and use each result as it stands.

    Says who was left out or had no roll, and why.
    """
    with write(seat) as transaction:
        played = []
        remarks = []
        # Results go first, as one that is unused would hold up its PC's next roll.
        in_order = sorted(called, key=lambda skill_roll: skill_roll.cast is None)
        for skill_roll in map(transaction.fresh, in_order):
            if skill_roll.reading:
                continue
            pc = skill_roll.character
            if not skill_roll.cast and (earlier := skill_rolls.unfinished(pc)):
                task = catalog.find(earlier.task).name
                remarks.append(f"Left out: {pc}, who has a result to use first ({task}).")
                continue
            played.append(pc.pk)
            if why_not := _play_default(transaction, seat, skill_roll):
                remarks.append(f"No roll for {pc}: {why_not}.")
        message = " ".join(dict.fromkeys(remarks))
        if not played:
            raise RuleError(message) if message else Stale("Those have been rolled already.")
        event = events.RolledForThoseWaiting(tuple(dict.fromkeys(played)))
        transaction.log(event, secret=True, headline=True)
        return message or None


def _play_default(transaction: CampaignTransaction, seat: Seat, skill_roll: SkillRoll) -> str:
    """Gives the reason, if the PC cannot roll and so passes."""
    if not skill_roll.cast:
        asked = RollDeclaration(skill_roll.task)
        if why_not := skill_rolls.attempt(skill_roll.character, asked, skill_roll).why_not:
            _pass_up(transaction, skill_roll)
            return why_not
        _roll_dice(transaction, seat, skill_roll, asked, faces=None)
    _use(transaction, seat, transaction.fresh(skill_roll))
    return ""


def _still_unrolled(transaction: CampaignTransaction, skill_roll: SkillRoll) -> SkillRoll:
    skill_roll = transaction.fresh(skill_roll)
    if skill_roll.cast or skill_roll.reading:
        raise Stale("That has been rolled already.")
    return skill_roll


def _roll_dice(
    transaction: CampaignTransaction,
    seat: Seat,
    skill_roll: SkillRoll,
    asked: RollDeclaration,
    faces: str | None,
) -> None:
    for earlier in skill_rolls.unused(skill_roll.character):
        if skill_rolls.matters(earlier):
            raise RuleError("Use the result of your last roll first.")
        _use(transaction, seat, earlier)
    here = Presence(transaction, skill_roll.character)
    character = here.character
    setup = skill_rolls.attempt(character, asked, skill_roll)
    after = setup.begin(here.subject.visit)
    if setup.resists_a_secret:
        transaction.update(skill_roll, secret=True)
    assert setup.trial
    assert setup.pool
    pool = setup.pool.total
    if faces is None:
        with dice_for(transaction, character) as dice:
            rolled = Roll().extended(pool, dice).first(pool)
    else:
        rolled = Roll.parse(faces, pool)
    transaction.rely_on(character, "sheet", "mood")
    if setup.gift and (spent := setup.sheet.xp - after.pc.xp):
        transaction.create(LedgerLine(character=character, xp=-spent, reason=setup.gift.label))
    here.save(after)
    made = MadeRoll(
        declared=setup.tidy,
        trial=setup.trial,
        pool=setup.pool,
        roll=rolled,
        real=faces is not None,
        opposed=skill_roll.opposed,
    )
    scene = here.appearance.scene_id if here.appearance else None
    transaction.update(skill_roll, cast=made, scene_id=scene, rolled=transaction.campaign.revision)
    transaction.log(events.TaskRolled(character.pk, made), skill_roll.is_hidden)
    for cost in setup.preparation.costs:
        if cost.who != character.pk:
            secret = skill_roll.secret or any(each.secret for each in setup.preparation.modifiers)
            bundle = EffectBundle(setup.task.name, cost.effects, secret=secret)
            affect(transaction, Character.objects.get(pk=cost.who), bundle)


@contextmanager
def _unused(
    seat: Seat, skill_roll: SkillRoll
) -> Iterator[tuple[CampaignTransaction, SkillRoll, MadeRoll]]:
    with write(seat) as transaction:
        skill_roll = transaction.fresh(skill_roll)
        if skill_roll.reading:
            raise Stale("That result has been used.")
        if skill_roll.cast is None:
            raise Stale("That is not rolled yet.")
        yield transaction, skill_roll, skill_roll.cast


def correct_faces(seat: Seat, check: SkillRoll, faces: str) -> None:
    with _unused(seat, check) as (transaction, check, made):
        if not made.real:
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = Roll.parse(faces, made.pool.total)
        if corrected != made.roll:
            transaction.update(check, cast=made.but(roll=corrected))
            transaction.log(events.RollCorrected(check.character_id, corrected), check.is_hidden)


def reshape(seat: Seat, check: SkillRoll, change: Callable[[RollResolver], RollChoices]) -> None:
    with _unused(seat, check) as (transaction, check, made):
        reach = within_reach(check.character)
        choices = change(skill_rolls.result(check, reach))
        if any(pick.target not in (None, *reach) for pick in choices.picks or ()):
            raise RuleError("That character is not here.")
        transaction.update(check, draft=RollDraft(made.roll, choices))


def use(seat: Seat, check: SkillRoll) -> None:
    with _unused(seat, check) as (transaction, check, _):
        _use(transaction, seat, check)


def _use(transaction: CampaignTransaction, seat: Seat, skill_roll: SkillRoll) -> None:
    character = skill_roll.character
    resolver = skill_rolls.result(skill_roll, within_reach(character))
    with dice_for(transaction, character) as dice:
        outcome = resolver.read(dice)
    _settle(transaction, skill_roll, outcome)
    for thing in outcome.repairables:
        repairables.save(transaction, thing)
    targets = Character.objects.in_bulk([offer.who for offer in outcome.offers])
    for offer in outcome.offers:
        if offer.who in targets:
            bundle = EffectBundle(resolver.task.name, offer.effects, secret=skill_roll.secret)
            target = targets[offer.who]
            pending = PendingEffect(source=character, roll=skill_roll, target=target, parcel=bundle)
            deliver(transaction, seat, pending)


def pass_up(seat: Seat, check: SkillRoll) -> None:
    """The PC cannot make a roll that was called for, or the GM lets them off."""
    with write(seat) as transaction:
        _pass_up(transaction, _still_unrolled(transaction, check))


def _pass_up(transaction: CampaignTransaction, skill_roll: SkillRoll) -> None:
    transaction.update(skill_roll, rolled=transaction.campaign.revision)
    _settle(transaction, skill_roll, RollOutcome(lines=("No roll.",)))


def _settle(transaction: CampaignTransaction, skill_roll: SkillRoll, outcome: RollOutcome) -> None:
    transaction.update(skill_roll, reading=outcome, awaits_disaster=bool(outcome.collisions))
    transaction.log(
        events.TaskRead(skill_roll.character_id, skill_roll.task, outcome), skill_roll.is_hidden
    )
    for contest in skill_rolls.contests(skill_roll):
        transaction.log(contest, skill_roll.secret)
    slipping.settle(transaction, skill_roll)


def name_disaster(seat: Seat, check: SkillRoll, story: str, hp: int) -> None:
    """Only now does the collision teach. With no story it does not, so idle rolls earn nothing."""
    with write(seat) as transaction:
        check = transaction.fresh(check)
        if not (check.awaits_disaster and check.cast):
            raise Stale("That collision has been settled already.")
        here = Presence(transaction, check.character)
        sheet = here.subject.pc
        skill = check.cast.trial.rolled
        learns = bool(story) and sheet.would_learn(skill) and not catalog.find(check.task).d6s
        if learns:
            transaction.update(here.character, sheet=sheet.learning(skill))
        transaction.update(check, awaits_disaster=False, disaster=story)
        event = events.DisasterNamed(check.character_id, story, skill if learns else None)
        transaction.log(event, check.secret)
        if story and hp:
            bundle = EffectBundle(
                "The disaster", (ChangePoints(Threshold.HP, -hp),), secret=check.secret
            )
            affect(transaction, check.character, bundle)
