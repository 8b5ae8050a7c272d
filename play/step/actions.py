"""Calling for rolls, and making them."""

from collections.abc import Sequence

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters.dice import dice_for
from characters.models import Character
from characters.step.actions import is_unseen, rest
from characters.step.house import tables_of
from characters.step.records import Added
from encounters.models import Clash
from encounters.step.actions import break_aim
from encounters.step.melee import rolls_real_dice, within
from encounters.step.records import Happened
from play.models import Attempt
from play.step import records
from rules.errors import RuleError
from rules.step import dice, hazards, tasks, wounds
from rules.step.combat import blows
from rules.step.combat.events import Harmed
from rules.step.dice import Throw
from rules.step.hazards import Source
from rules.step.tables import Harm
from rules.step.tasks import Kind, Task


def _ask(door: Door, character: Character, task: Task, secret: bool) -> Attempt:
    character = door.fresh(character)
    if character.step.fate:
        raise RuleError(f"{character} is {character.step.fate}.")
    if reason := task.why_not(character.step, task.step(character.step, tables_of(door.campaign))):
        raise RuleError(f"{character}: {reason}")
    task = task.pinned(character.step, tables_of(door.campaign))
    return door.create(
        Attempt(character=character, task=task, secret=secret or is_unseen(character))
    )


def roll_own(
    seat: Seat, character: Character, task: Task, secret: bool, faces: str | None, key: str
) -> None:
    with write(seat, key) as door:
        if Clash.around(character) and not seat.is_gm:
            raise RuleError(
                "In combat a roll is an action. Take it on your turn, under Something else."
            )
        _make(door, _ask(door, character, task, secret), faces)
        if not seat.is_gm:
            door.remember_dice(faces is not None)


def call(seat: Seat, who: Sequence[Character], task: Task, secret: bool, key: str) -> None:
    """Whoever has no player rolls at once."""
    tasks.check(task)
    with write(seat, key) as door:
        asked = [_ask(door, each, task, secret) for each in who]
        _log_call(door, asked, task.name)
        for attempt in asked:
            if not attempt.character.player:
                _make(door, attempt)


def call_contest(
    seat: Seat,
    sides: tuple[Character, Character],
    attack: Task,
    defence: str,
    secret: bool,
    key: str,
) -> None:
    if sides[0] == sides[1]:
        raise RuleError("A contest needs two.", "rival")
    with write(seat, key) as door:
        secret = secret or all(map(is_unseen, sides))
        pairs = zip(sides, tasks.sides(attack, defence), strict=True)
        first, second = asked = [_ask(door, who, task, secret) for who, task in pairs]
        door.update(first, rival_id=second.pk, secret=secret)
        door.update(second, rival_id=first.pk, secret=secret)
        _log_call(door, asked, attack.kind.label)
        for attempt in asked:
            if not attempt.character.player:
                _make(door, attempt)


def _log_call(door: Door, asked: Sequence[Attempt], name: str) -> None:
    """The table is not told of those whom it cannot see."""
    shown = [each for each in asked if not (each.secret or is_unseen(each.character))]
    door.log(
        records.AttemptCalled(tuple(each.character_id for each in shown or asked), name),
        secret=not shown,
    )


def endanger(
    seat: Seat,
    who: Sequence[Character],
    source: Source,
    number: int,
    harm: Harm,
    burns: bool,
    key: str,
) -> None:
    """Toughness rolls by itself, but for real dice. A fire that `burns` does so each round."""
    with write(seat, key) as door:
        for character in map(door.fresh, who):
            with dice_for(door, character) as luck:
                hazard = hazards.hazard(source, number, harm, tables_of(door.campaign), luck)
            attempt = Attempt(
                character=character,
                task=Task(Kind.TOUGHNESS, hazard=hazard),
                secret=is_unseen(character),
            )
            _log_call(door, [attempt], hazard.name)
            if burns and source is Source.FIRE:
                door.update(
                    character, sheet=character.step.with_condition(fire := hazards.burning(number))
                )
                door.log(Added(character.pk, fire.name), secret=character.is_gmc)
            if clash := Clash.around(character).first():
                with within(door, clash) as move:
                    move.fight = blows.endanger(move.fight, character.pk, hazard)
            else:
                attempt = _ask(door, character, attempt.task, secret=False)
                if not rolls_real_dice(character):
                    _make(door, attempt)


def let_rest(seat: Seat, who: Sequence[Character], days: int, key: str) -> None:
    with write(seat, key) as door:
        if fighting := next((each for each in who if Clash.around(each)), None):
            raise RuleError(f"{fighting} is in a combat. End that first.")
        rest(door, who, days)


def answer(seat: Seat, attempt: Attempt, faces: str | None) -> None:
    with write(seat) as door:
        _make(door, _open(door, attempt), faces)


def drop(seat: Seat, attempt: Attempt) -> None:
    with write(seat) as door:
        attempt = _open(door, attempt)
        for each in filter(None, (attempt, attempt.rival)):
            door.delete(each)
        door.log(records.AttemptDropped(attempt.character_id, attempt.task.name), attempt.secret)


def _open(door: Door, attempt: Attempt) -> Attempt:
    attempt = door.fresh(attempt)
    if attempt.result:
        raise Stale("That has been rolled already.")
    return attempt


def _make(door: Door, attempt: Attempt, faces: str | None = None) -> None:
    character, task, tables = door.fresh(attempt.character), attempt.task, tables_of(door.campaign)
    step = task.step(character.step, tables)
    with dice_for(door, character) as luck:
        throw = (
            dice.roll(step.dice, luck)
            if faces is None or not step.dice
            else dice.read(faces, step.dice)
        )
    made = records.Attempted(
        character.pk,
        task,
        step.number,
        throw,
        "" if attempt.rival_id else task.verdict(throw, tables),
    )
    door.update(attempt, result=made)
    if task.hazard:
        _wound(door, attempt, character, throw)
        return
    sheet = task.aftermath(character.step, throw)
    door.update(character, sheet=sheet if Clash.around(character) else sheet.but(reeling=0))
    if attempt.rival_id:
        _settle(door, attempt, made)
    else:
        door.log(made, attempt.secret)
    if task.kind is Kind.CONCENTRATION and not task.passed(throw):
        break_aim(door, character)


def _wound(door: Door, attempt: Attempt, character: Character, throw: Throw) -> None:
    hazard, sheet = attempt.task.hazard, character.step
    assert hazard
    injury = wounds.injury(sheet, tables_of(door.campaign), hazard.damage, throw, armed=True)
    door.update(character, sheet=wounds.at_level(sheet, injury.after))
    door.log(
        Happened(Harmed(character.pk, character.is_gmc, hazard.name, None, injury)), attempt.secret
    )


def _settle(door: Door, attempt: Attempt, made: records.Attempted) -> None:
    """Until both have rolled, the table sees neither roll."""
    rival = Attempt.everything.get(pk=attempt.rival_id or 0)
    if rival.result is None:
        door.log(made, secret=True)
        return
    door.rely_on(rival, "result")
    attack, defence = (rival.result, made) if made.task.defending else (made, rival.result)
    outcome = tasks.contest(made.task.kind, attack.throw, defence.throw)
    door.log(records.Contested(attack, defence, outcome), attempt.secret)
