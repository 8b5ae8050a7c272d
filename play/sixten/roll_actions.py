"""Making a roll, shaping it and using it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters.access import within_reach
from characters.dice import dice_for
from characters.models import Character, LedgerLine
from encounters.records import DefaultsPlayed, FacesCorrected
from play import records
from play.models import Check, Proposal
from play.sixten import checks
from play.sixten.effect_actions import affect, deliver
from play.sixten.stored import Draft, Parcel
from rules.errors import RuleError
from rules.sixten.dice import Roll
from rules.sixten.effects import Points
from rules.sixten.tasks import catalog
from rules.sixten.tasks.declaring import Declaration
from rules.sixten.tasks.results import Cast, Reading, Result, Shape
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def roll(
    seat: Seat, character: Character, asked: Declaration, faces: str | None, secret: bool, key: str
) -> Check:
    with write(seat, key) as door:
        check = Check(character=character, task=asked.task, secret=secret, draft=Draft())
        _cast(door, seat, door.create(check), asked, faces)
        door.remember_dice(real=faces is not None)
        return check


def roll_called(seat: Seat, check: Check, asked: Declaration, faces: str | None) -> None:
    with write(seat) as door:
        _cast(door, seat, _called(door, check), asked, faces)
        door.remember_dice(real=faces is not None)


def roll_for_all(seat: Seat, called: Sequence[Check]) -> None:
    """Roll whatever is still to be rolled, and use each result as it stands."""
    with write(seat) as door:
        door.log(DefaultsPlayed(tuple(check.character_id for check in called)), secret=True)
        for check in called:
            check, asked = door.fresh(check), Declaration(check.task)
            if check.reading:
                continue
            if not check.cast and checks.attempt(check.character, asked, check).why_not:
                _pass_up(door, check)
                continue
            if not check.cast:
                _cast(door, seat, check, asked, None)
            _use(door, seat, door.fresh(check))


def _called(door: Door, check: Check) -> Check:
    check = door.fresh(check)
    if check.cast or check.reading:
        raise Stale("That has been rolled already.")
    return check


def _cast(door: Door, seat: Seat, check: Check, asked: Declaration, faces: str | None) -> None:
    for earlier in checks.unused(check.character):
        if checks.matters(earlier):
            raise RuleError("Use the result of your last roll first.")
        _use(door, seat, earlier)
    here = Presence(door, check.character)
    character, attempt = here.character, checks.attempt(here.character, asked, check)
    after = attempt.begin(here.subject.visit)
    assert attempt.trial
    assert attempt.pool
    pool = attempt.pool.total
    if faces is None:
        with dice_for(door, character) as dice:
            rolled = Roll().extended(pool, dice).first(pool)
    else:
        rolled = Roll.parse(faces, pool)
    door.rely_on(character, "sheet", "mood")
    if attempt.gift and (spent := attempt.sheet.xp - after.pc.xp):
        door.create(LedgerLine(character=character, xp=-spent, reason=attempt.gift.label))
    here.save(after)
    cast = Cast(attempt.tidy, attempt.trial, attempt.pool, rolled, faces is not None, check.opposed)
    scene = here.appearance.scene_id if here.appearance else None
    door.update(check, cast=cast, scene_id=scene, rolled=door.campaign.revision)
    door.log(records.TaskRolled(character.pk, cast), check.is_hidden)


@contextmanager
def _unused(seat: Seat, check: Check) -> Iterator[tuple[Door, Check, Cast]]:
    with write(seat) as door:
        check = door.fresh(check)
        if check.cast is None or check.reading:
            raise Stale(
                "That result has been used." if check.reading else "That is not rolled yet."
            )
        yield door, check, check.cast


def correct_faces(seat: Seat, check: Check, faces: str) -> None:
    with _unused(seat, check) as (door, check, cast):
        if not cast.real:
            raise RuleError("Only the faces of real dice can be corrected.", "faces")
        corrected = Roll.parse(faces, cast.pool.total)
        if corrected != cast.roll:
            door.update(check, cast=cast.but(roll=corrected))
            door.log(FacesCorrected(check.character_id, corrected), check.is_hidden)


def reshape(seat: Seat, check: Check, change: Callable[[Result], Shape]) -> None:
    with _unused(seat, check) as (door, check, cast):
        reach = within_reach(check.character)
        shape = change(checks.result(check, reach))
        if any(pick.target not in (None, *reach) for pick in shape.picks or ()):
            raise RuleError("That character is not here.")
        door.update(check, draft=Draft(cast.roll, shape))


def use(seat: Seat, check: Check) -> None:
    with _unused(seat, check) as (door, check, _):
        _use(door, seat, check)


def _use(door: Door, seat: Seat, check: Check) -> None:
    character = check.character
    result = checks.result(check, within_reach(character))
    with dice_for(door, character) as dice:
        reading = result.read(dice)
    _settle(door, check, reading)
    targets = Character.objects.in_bulk([offer.who for offer in reading.offers])
    for offer in reading.offers:
        if offer.who in targets:
            parcel = Parcel(result.task.name, offer.effects, secret=check.secret)
            target = targets[offer.who]
            deliver(
                door, seat, Proposal(source=character, roll=check, target=target, parcel=parcel)
            )


def pass_up(seat: Seat, check: Check) -> None:
    """She cannot make a roll that was called for, or the GM lets her off."""
    with write(seat) as door:
        _pass_up(door, _called(door, check))


def _pass_up(door: Door, check: Check) -> None:
    door.update(check, rolled=door.campaign.revision)
    _settle(door, check, Reading(lines=("No roll.",)))


def _settle(door: Door, check: Check, reading: Reading) -> None:
    door.update(check, reading=reading, awaits_disaster=bool(reading.collisions))
    door.log(records.TaskRead(check.character_id, check.task, reading), check.is_hidden)
    for contest in checks.contests(check):
        door.log(contest, check.secret)


def name_disaster(seat: Seat, check: Check, story: str, hp: int) -> None:
    """Only now does the collision teach. With no story it does not, so idle rolls earn nothing."""
    with write(seat) as door:
        check = door.fresh(check)
        if not (check.awaits_disaster and check.cast):
            raise Stale("That collision has been settled already.")
        here = Presence(door, check.character)
        sheet, skill = here.subject.pc, check.cast.trial.rolled
        learns = bool(story) and sheet.would_learn(skill) and not catalog.find(check.task).d6s
        if learns:
            door.update(here.character, sheet=sheet.learning(skill))
        door.update(check, awaits_disaster=False, disaster=story)
        record = records.DisasterNamed(check.character_id, story, skill if learns else None)
        door.log(record, check.secret)
        if story and hp:
            parcel = Parcel("The disaster", (Points(Threshold.HP, -hp),), secret=check.secret)
            affect(door, check.character, parcel)
