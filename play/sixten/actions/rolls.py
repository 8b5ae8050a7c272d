"""Making a roll, shaping it and using it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.access import within_reach
from characters.dice import dice_for
from characters.models import Character, LedgerLine
from play.sixten import events, skill_rolls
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
        check = SkillRoll(character=character, task=asked.task, secret=secret, draft=RollDraft())
        _cast(transaction, seat, transaction.create(check), asked, faces)
        transaction.remember_dice(real=faces is not None)
        return check


def roll_called(seat: Seat, check: SkillRoll, asked: RollDeclaration, faces: str | None) -> None:
    with write(seat) as transaction:
        _cast(transaction, seat, _called(transaction, check), asked, faces)
        transaction.remember_dice(real=faces is not None)


def roll_for_all(seat: Seat, called: Sequence[SkillRoll]) -> None:
    """Roll whatever is still to be rolled, and use each result as it stands."""
    with write(seat) as transaction:
        transaction.log(
            events.RolledForThoseWaiting(tuple(check.character_id for check in called)), secret=True
        )
        for check in called:
            check, asked = transaction.fresh(check), RollDeclaration(check.task)
            if check.reading:
                continue
            if not check.cast and skill_rolls.attempt(check.character, asked, check).why_not:
                _pass_up(transaction, check)
                continue
            if not check.cast:
                _cast(transaction, seat, check, asked, None)
            _use(transaction, seat, transaction.fresh(check))


def _called(transaction: CampaignTransaction, check: SkillRoll) -> SkillRoll:
    check = transaction.fresh(check)
    if check.cast or check.reading:
        raise Stale("That has been rolled already.")
    return check


def _cast(
    transaction: CampaignTransaction,
    seat: Seat,
    check: SkillRoll,
    asked: RollDeclaration,
    faces: str | None,
) -> None:
    for earlier in skill_rolls.unused(check.character):
        if skill_rolls.matters(earlier):
            raise RuleError("Use the result of your last roll first.")
        _use(transaction, seat, earlier)
    here = Presence(transaction, check.character)
    character, attempt = here.character, skill_rolls.attempt(here.character, asked, check)
    after = attempt.begin(here.subject.visit)
    assert attempt.trial
    assert attempt.pool
    pool = attempt.pool.total
    if faces is None:
        with dice_for(transaction, character) as dice:
            rolled = Roll().extended(pool, dice).first(pool)
    else:
        rolled = Roll.parse(faces, pool)
    transaction.rely_on(character, "sheet", "mood")
    if attempt.gift and (spent := attempt.sheet.xp - after.pc.xp):
        transaction.create(LedgerLine(character=character, xp=-spent, reason=attempt.gift.label))
    here.save(after)
    cast = MadeRoll(
        attempt.tidy, attempt.trial, attempt.pool, rolled, faces is not None, check.opposed
    )
    scene = here.appearance.scene_id if here.appearance else None
    transaction.update(check, cast=cast, scene_id=scene, rolled=transaction.campaign.revision)
    transaction.log(events.TaskRolled(character.pk, cast), check.is_hidden)


@contextmanager
def _unused(
    seat: Seat, check: SkillRoll
) -> Iterator[tuple[CampaignTransaction, SkillRoll, MadeRoll]]:
    with write(seat) as transaction:
        check = transaction.fresh(check)
        if check.cast is None or check.reading:
            raise Stale(
                "That result has been used." if check.reading else "That is not rolled yet."
            )
        yield transaction, check, check.cast


def correct_faces(seat: Seat, check: SkillRoll, faces: str) -> None:
    with _unused(seat, check) as (transaction, check, cast):
        if not cast.real:
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = Roll.parse(faces, cast.pool.total)
        if corrected != cast.roll:
            transaction.update(check, cast=cast.but(roll=corrected))
            transaction.log(events.RollCorrected(check.character_id, corrected), check.is_hidden)


def reshape(seat: Seat, check: SkillRoll, change: Callable[[RollResolver], RollChoices]) -> None:
    with _unused(seat, check) as (transaction, check, cast):
        reach = within_reach(check.character)
        shape = change(skill_rolls.result(check, reach))
        if any(pick.target not in (None, *reach) for pick in shape.picks or ()):
            raise RuleError("That character is not here.")
        transaction.update(check, draft=RollDraft(cast.roll, shape))


def use(seat: Seat, check: SkillRoll) -> None:
    with _unused(seat, check) as (transaction, check, _):
        _use(transaction, seat, check)


def _use(transaction: CampaignTransaction, seat: Seat, check: SkillRoll) -> None:
    character = check.character
    result = skill_rolls.result(check, within_reach(character))
    with dice_for(transaction, character) as dice:
        reading = result.read(dice)
    _settle(transaction, check, reading)
    targets = Character.objects.in_bulk([offer.who for offer in reading.offers])
    for offer in reading.offers:
        if offer.who in targets:
            parcel = EffectBundle(result.task.name, offer.effects, secret=check.secret)
            target = targets[offer.who]
            deliver(
                transaction,
                seat,
                PendingEffect(source=character, roll=check, target=target, parcel=parcel),
            )


def pass_up(seat: Seat, check: SkillRoll) -> None:
    """She cannot make a roll that was called for, or the GM lets her off."""
    with write(seat) as transaction:
        _pass_up(transaction, _called(transaction, check))


def _pass_up(transaction: CampaignTransaction, check: SkillRoll) -> None:
    transaction.update(check, rolled=transaction.campaign.revision)
    _settle(transaction, check, RollOutcome(lines=("No roll.",)))


def _settle(transaction: CampaignTransaction, check: SkillRoll, reading: RollOutcome) -> None:
    transaction.update(check, reading=reading, awaits_disaster=bool(reading.collisions))
    transaction.log(events.TaskRead(check.character_id, check.task, reading), check.is_hidden)
    for contest in skill_rolls.contests(check):
        transaction.log(contest, check.secret)


def name_disaster(seat: Seat, check: SkillRoll, story: str, hp: int) -> None:
    """Only now does the collision teach. With no story it does not, so idle rolls earn nothing."""
    with write(seat) as transaction:
        check = transaction.fresh(check)
        if not (check.awaits_disaster and check.cast):
            raise Stale("That collision has been settled already.")
        here = Presence(transaction, check.character)
        sheet, skill = here.subject.pc, check.cast.trial.rolled
        learns = bool(story) and sheet.would_learn(skill) and not catalog.find(check.task).d6s
        if learns:
            transaction.update(here.character, sheet=sheet.learning(skill))
        transaction.update(check, awaits_disaster=False, disaster=story)
        record = events.DisasterNamed(check.character_id, story, skill if learns else None)
        transaction.log(record, check.secret)
        if story and hp:
            parcel = EffectBundle(
                "The disaster", (ChangePoints(Threshold.HP, -hp),), secret=check.secret
            )
            affect(transaction, check.character, parcel)
