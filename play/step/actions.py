"""Calling for rolls, and making them."""

from collections.abc import Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.dice import dice_for
from characters.models import Character
from characters.step.actions import is_unseen, rest
from characters.step.events import Added
from characters.step.house_tables import tables_of
from encounters.step.actions import break_aim
from encounters.step.combat_store import changing_combat, rolls_real_dice
from encounters.step.models import StepCombat
from play.step import events
from play.step.models import StepRoll
from rules.errors import RuleError
from rules.step import dice, hazards, tasks, wounds
from rules.step.combat import blows
from rules.step.combat.events import Harmed
from rules.step.dice import Throw
from rules.step.hazards import Source
from rules.step.tables import DamageType
from rules.step.tasks import StepTask, StepTaskKind


def _ask(
    transaction: CampaignTransaction, character: Character, task: StepTask, secret: bool
) -> StepRoll:
    character = transaction.fresh(character)
    if character.step.fate:
        raise RuleError(f"{character} is {character.step.fate}.")
    if reason := task.why_not(
        character.step, task.step(character.step, tables_of(transaction.campaign))
    ):
        raise RuleError(f"{character}: {reason}")
    task = task.pinned(character.step, tables_of(transaction.campaign))
    return transaction.create(
        StepRoll(character=character, task=task, secret=secret or is_unseen(character))
    )


def roll_own(
    seat: Seat, character: Character, task: StepTask, secret: bool, faces: str | None, key: str
) -> None:
    with write(seat, key) as transaction:
        if StepCombat.around(character) and not seat.is_gm:
            raise RuleError(
                "In combat a roll is an action. Take it on your turn, under Something else."
            )
        _make(transaction, _ask(transaction, character, task, secret), faces)
        if not seat.is_gm:
            transaction.remember_dice(faces is not None)


def call(seat: Seat, who: Sequence[Character], task: StepTask, secret: bool, key: str) -> None:
    """Whoever has no player rolls at once."""
    tasks.check(task)
    with write(seat, key) as transaction:
        asked = [_ask(transaction, each, task, secret) for each in who]
        _log_call(transaction, asked, task.name)
        for attempt in asked:
            if not attempt.character.player:
                _make(transaction, attempt)


def call_contest(
    seat: Seat,
    sides: tuple[Character, Character],
    attack: StepTask,
    defence: str,
    secret: bool,
    key: str,
) -> None:
    if sides[0] == sides[1]:
        raise RuleError("A contest needs two.", "rival")
    with write(seat, key) as transaction:
        secret = secret or all(map(is_unseen, sides))
        pairs = zip(sides, tasks.sides(attack, defence), strict=True)
        first, second = asked = [_ask(transaction, who, task, secret) for who, task in pairs]
        transaction.update(first, rival_id=second.pk, secret=secret)
        transaction.update(second, rival_id=first.pk, secret=secret)
        _log_call(transaction, asked, attack.kind.label)
        for attempt in asked:
            if not attempt.character.player:
                _make(transaction, attempt)


def _log_call(transaction: CampaignTransaction, asked: Sequence[StepRoll], name: str) -> None:
    """The table is not told of those whom it cannot see."""
    shown = [each for each in asked if not (each.secret or is_unseen(each.character))]
    transaction.log(
        events.StepRollCalled(tuple(each.character_id for each in shown or asked), name),
        secret=not shown,
    )


def endanger(
    seat: Seat,
    who: Sequence[Character],
    source: Source,
    number: int,
    harm: DamageType,
    burns: bool,
    key: str,
) -> None:
    """Toughness rolls by itself, but for real dice. A fire that `burns` does so each round."""
    with write(seat, key) as transaction:
        for character in map(transaction.fresh, who):
            with dice_for(transaction, character) as luck:
                hazard = hazards.hazard(source, number, harm, tables_of(transaction.campaign), luck)
            attempt = StepRoll(
                character=character,
                task=StepTask(StepTaskKind.TOUGHNESS, hazard=hazard),
                secret=is_unseen(character),
            )
            _log_call(transaction, [attempt], hazard.name)
            if burns and source is Source.FIRE:
                transaction.update(
                    character, sheet=character.step.with_condition(fire := hazards.burning(number))
                )
                transaction.log(Added(character.pk, fire.name), secret=character.is_gmc)
            if clash := StepCombat.around(character).first():
                with changing_combat(transaction, clash) as move:
                    move.fight = blows.endanger(move.fight, character.pk, hazard)
            else:
                attempt = _ask(transaction, character, attempt.task, secret=False)
                if not rolls_real_dice(character):
                    _make(transaction, attempt)


def let_rest(seat: Seat, who: Sequence[Character], days: int, key: str) -> None:
    with write(seat, key) as transaction:
        if fighting := next((each for each in who if StepCombat.around(each)), None):
            raise RuleError(f"{fighting} is in a combat. End that first.")
        rest(transaction, who, days)


def answer(seat: Seat, attempt: StepRoll, faces: str | None) -> None:
    with write(seat) as transaction:
        _make(transaction, _open(transaction, attempt), faces)


def drop(seat: Seat, attempt: StepRoll) -> None:
    with write(seat) as transaction:
        attempt = _open(transaction, attempt)
        for each in filter(None, (attempt, attempt.rival)):
            transaction.delete(each)
        transaction.log(
            events.StepRollDropped(attempt.character_id, attempt.task.name), attempt.secret
        )


def _open(transaction: CampaignTransaction, attempt: StepRoll) -> StepRoll:
    attempt = transaction.fresh(attempt)
    if attempt.result:
        raise Stale("That has been rolled already.")
    return attempt


def _make(transaction: CampaignTransaction, attempt: StepRoll, faces: str | None = None) -> None:
    character, task, tables = (
        transaction.fresh(attempt.character),
        attempt.task,
        tables_of(transaction.campaign),
    )
    step = task.step(character.step, tables)
    with dice_for(transaction, character) as luck:
        throw = (
            dice.roll(step.dice, luck)
            if faces is None or not step.dice
            else dice.read(faces, step.dice)
        )
    made = events.StepRolled(
        character.pk,
        task,
        step.number,
        throw,
        "" if attempt.rival_id else task.verdict(throw, tables),
    )
    transaction.update(attempt, result=made)
    if task.hazard:
        _wound(transaction, attempt, character, throw)
        return
    sheet = task.aftermath(character.step, throw)
    transaction.update(
        character, sheet=sheet if StepCombat.around(character) else sheet.but(reeling=0)
    )
    if attempt.rival_id:
        _settle(transaction, attempt, made)
    else:
        transaction.log(made, attempt.secret)
    if task.kind is StepTaskKind.CONCENTRATION and not task.passed(throw):
        break_aim(transaction, character)


def _wound(
    transaction: CampaignTransaction, attempt: StepRoll, character: Character, throw: Throw
) -> None:
    hazard, sheet = attempt.task.hazard, character.step
    assert hazard
    injury = wounds.injury(sheet, tables_of(transaction.campaign), hazard.damage, throw, armed=True)
    transaction.update(character, sheet=wounds.at_level(sheet, injury.after))
    transaction.log(
        events.HazardSuffered(Harmed(character.pk, character.is_gmc, hazard.name, None, injury)),
        attempt.secret,
    )


def _settle(transaction: CampaignTransaction, attempt: StepRoll, made: events.StepRolled) -> None:
    """Until both have rolled, the table sees neither roll."""
    rival = StepRoll.everything.get(pk=attempt.rival_id or 0)
    if rival.result is None:
        transaction.log(made, secret=True)
        return
    transaction.rely_on(rival, "result")
    attack, defence = (rival.result, made) if made.task.defending else (made, rival.result)
    outcome = tasks.contest(made.task.kind, attack.throw, defence.throw)
    transaction.log(events.Contested(attack, defence, outcome), attempt.secret)
