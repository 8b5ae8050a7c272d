"""Calling for rolls, and making them."""

from collections.abc import Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import remind
from characters.dice import dice_for
from characters.models import Character
from characters.step.actions import is_unseen, record_wounds
from characters.step.events import Added
from characters.step.house_tables import tables_of
from encounters.step.actions import break_aim, go_on_without_defence
from encounters.step.combat_store import changing_combat, rolls_real_dice
from encounters.step.models import StepCombat
from play.step import events
from play.step.models import StepRoll
from rules.errors import RuleError
from rules.step import ability_moments, dice, hazards, tasks, wounds
from rules.step.combat import blows
from rules.step.combat.events import Harmed
from rules.step.dice import Throw
from rules.step.hazards import Source
from rules.step.sheet import INCAPACITATED
from rules.step.tables import DamageType
from rules.step.tasks import StepTask, StepTaskKind
from scenes.models import Appearance

IN_COMBAT = "In combat a roll is an action. Take it on your turn, under Something else."


def _ask(
    transaction: CampaignTransaction, character: Character, task: StepTask, secret: bool
) -> StepRoll:
    character = transaction.fresh(character)
    sheet = character.step
    tables = tables_of(transaction.campaign)
    if sheet.fate:
        raise RuleError(f"{character} is {sheet.fate}.")
    if reason := task.why_not(sheet, task.step(sheet, tables)):
        raise RuleError(f"{character}: {reason}")
    secret = secret or is_unseen(character)
    if character.is_gmc and not Appearance.objects.filter(character=character, present=True):
        task = task.but(offstage=True)
    return transaction.create(
        StepRoll(character=character, task=task.pinned(sheet, tables), secret=secret)
    )


def choose_dice(seat: Seat, real: bool) -> None:
    """Whether the seat rolls real dice from now on."""
    with write(seat) as transaction:
        transaction.remember_dice(real)


def roll_own(
    seat: Seat, character: Character, task: StepTask, secret: bool, faces: str | None, key: str
) -> None:
    with write(seat, key) as transaction:
        if StepCombat.around(character) and not seat.is_gm:
            raise RuleError(IN_COMBAT)
        _make(transaction, _ask(transaction, character, task, secret), faces)


def call(
    seat: Seat, who: Sequence[Character], task: StepTask, secret: bool, key: str, real: bool = False
) -> None:
    """Whoever has no player rolls at once, unless the GM will key in `real` dice for them."""
    tasks.check(task)
    with write(seat, key) as transaction:
        call_for(transaction, who, task, secret, real)


def call_for(
    transaction: CampaignTransaction,
    who: Sequence[Character],
    task: StepTask,
    secret: bool = False,
    real: bool = False,
) -> None:
    asked = [_ask(transaction, each, task, secret) for each in who]
    _log_call(transaction, asked, task.name)
    _make_unasked(transaction, asked, real)


def call_contest(
    seat: Seat,
    sides: tuple[Character, Character],
    attack: StepTask,
    defence: str,
    secret: bool,
    key: str,
    real: bool = False,
) -> None:
    attacker, defender = sides
    if attacker == defender:
        raise RuleError("A contest needs two.", "rival")
    with write(seat, key) as transaction:
        secret = secret or all(map(is_unseen, sides))
        attacker_task, defender_task = tasks.sides(attack, defence)
        first = _ask(transaction, attacker, attacker_task, secret)
        second = _ask(transaction, defender, defender_task, secret)
        transaction.update(first, rival_id=second.pk, secret=secret)
        transaction.update(second, rival_id=first.pk, secret=secret)
        _log_call(transaction, [first, second], attack.kind.label)
        _make_unasked(transaction, [first, second], real)


def _make_unasked(transaction: CampaignTransaction, asked: Sequence[StepRoll], real: bool) -> None:
    """Nobody waits for someone who is in no state to act, or who has no dice to roll."""
    for roll in asked:
        character = roll.character
        is_asked = (real or character.player) and not character.step.helpless
        if not is_asked or _has_no_dice(transaction, roll):
            _make(transaction, roll)


def _has_no_dice(transaction: CampaignTransaction, roll: StepRoll) -> bool:
    return not roll.task.step(roll.character.step, tables_of(transaction.campaign)).dice


def set_wounds(seat: Seat, character: Character, level: int) -> None:
    """Whatever was waiting for the character to resist goes on, if they no longer can."""
    with write(seat) as transaction:
        change_wounds(transaction, character, level)


def add_wounds(seat: Seat, character: Character, number: int) -> None:
    """Or, with fewer than none, take some away. Only `set_wounds` kills."""
    with write(seat) as transaction:
        now = transaction.fresh(character).step.wounds
        change_wounds(transaction, character, max(0, min(now + number, max(now, INCAPACITATED))))


def change_wounds(transaction: CampaignTransaction, character: Character, level: int) -> None:
    character = record_wounds(transaction, character, level)
    go_on_without_defence(transaction, character)
    make_if_helpless(transaction, character)


def make_if_helpless(transaction: CampaignTransaction, character: Character) -> None:
    """The rolls that wait for the character to resist, but for Toughness with real dice.

    One that needs them to act is called off, and so is any that waits for the dead or retired.
    """
    if character.step.helpless:
        for roll in StepRoll.objects.filter(character=character, result__isnull=True):
            if character.step.fate or not roll.task.is_forced:
                _call_off(transaction, roll)
            elif not roll.task.hazard:
                _make(transaction, roll)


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
    real: bool = False,
) -> None:
    """Toughness is rolled at once, but for real dice. A fire that `burns` does so each round."""
    with write(seat, key) as transaction:
        for character in map(transaction.fresh, who):
            inflict(transaction, character, source, number, harm, burns, real)


def inflict(
    transaction: CampaignTransaction,
    character: Character,
    source: Source,
    number: int,
    harm: DamageType,
    burns: bool = False,
    real: bool = False,
) -> None:
    tables = tables_of(transaction.campaign)
    with dice_for(transaction, character) as random:
        hazard = hazards.hazard(source, number, harm, tables, random)
    task = StepTask(StepTaskKind.TOUGHNESS, hazard=hazard)
    called = StepRoll(character=character, task=task, secret=is_unseen(character))
    _log_call(transaction, [called], hazard.name)
    if burns and source is Source.FIRE:
        fire = hazards.burning(number)
        transaction.update(character, sheet=character.step.with_condition(fire))
        transaction.log(Added(character.pk, fire.name), secret=character.is_gmc)
    if combat := StepCombat.around(character).first():
        with changing_combat(transaction, combat) as change:
            change.fight = blows.endanger(change.fight, character.pk, hazard, real)
    else:
        roll = _ask(transaction, character, task, secret=False)
        if not (rolls_real_dice(character) or real) or _has_no_dice(transaction, roll):
            _make(transaction, roll)


def answer(seat: Seat, attempt: StepRoll, faces: str | None) -> None:
    with write(seat) as transaction:
        _make(transaction, _still_open(transaction, attempt), faces)


def drop(seat: Seat, attempt: StepRoll) -> None:
    with write(seat) as transaction:
        _call_off(transaction, _still_open(transaction, attempt))


def _call_off(transaction: CampaignTransaction, roll: StepRoll) -> None:
    rival = roll.rival
    transaction.delete(roll)
    if rival:
        transaction.delete(rival)
    name = roll.task.renamed(roll.character.step, tables_of(transaction.campaign)).name
    secret = roll.secret or is_unseen(roll.character)
    transaction.log(events.StepRollDropped(roll.character_id, name), secret)


def _still_open(transaction: CampaignTransaction, roll: StepRoll) -> StepRoll:
    roll = transaction.fresh(roll)
    if roll.result:
        raise Stale("That has been rolled already.")
    return roll


def _make(transaction: CampaignTransaction, roll: StepRoll, faces: str | None = None) -> None:
    """Rolls it, or reads the `faces` of real dice, and applies the result."""
    character = transaction.fresh(roll.character)
    tables = tables_of(transaction.campaign)
    task = roll.task.renamed(character.step, tables)
    step = task.step(character.step, tables)
    with dice_for(transaction, character) as random:
        if faces is None or not step.dice:
            throw = dice.roll(step.dice, random)
        else:
            throw = dice.read(faces, step.dice)
    result = events.StepRolled(
        character=character.pk,
        task=task,
        step=step.number,
        throw=throw,
        verdict="" if roll.rival_id else task.verdict(throw, tables),
    )
    transaction.update(roll, result=result)
    if task.hazard:
        _wound(transaction, roll, character, throw)
        return
    sheet = task.aftermath(character.step, throw, roll.secret)
    if not StepCombat.around(character):  # outside a combat, being Stunned lasts for one roll
        sheet = sheet.but(reeling=0)
    transaction.update(character, sheet=sheet)
    if roll.rival_id:
        _settle_contest(transaction, roll, result)
    else:
        transaction.log(result, roll.secret)
    if task.kind is StepTaskKind.CONCENTRATION and not task.passed(throw):
        break_aim(transaction, character)


def _wound(
    transaction: CampaignTransaction, roll: StepRoll, character: Character, throw: Throw
) -> None:
    hazard = roll.task.hazard
    assert hazard
    sheet = character.step
    injury = wounds.injury(sheet, tables_of(transaction.campaign), hazard.damage, throw, armed=True)
    transaction.update(character, sheet=wounds.at_level(sheet, injury.after))
    harmed = Harmed(
        character.pk, is_gmc=character.is_gmc, cause=hazard.name, throw=None, injury=injury
    )
    transaction.log(events.HazardSuffered(harmed), roll.secret)
    remind(transaction, ability_moments.of_change(character.pk, sheet, character.step))
    make_if_helpless(transaction, character)


def _settle_contest(
    transaction: CampaignTransaction, roll: StepRoll, result: events.StepRolled
) -> None:
    """Until both have rolled, the table sees neither roll."""
    rival = StepRoll.everything.get(pk=roll.rival_id or 0)
    if rival.result is None:
        transaction.log(result, secret=True)
        return
    transaction.rely_on(rival, "result")
    attack = rival.result if result.task.defending else result
    defence = result if result.task.defending else rival.result
    outcome = tasks.contest(result.task.kind, attack.throw, defence.throw)
    transaction.log(events.Contested(attack, defence, outcome), roll.secret)
