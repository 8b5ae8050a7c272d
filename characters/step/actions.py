"""Wounds set by hand, conditions, items, rest and XP."""

from collections.abc import Iterable

from campaigns import extensions
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import remind
from characters.events import Removed
from characters.ledger import strike
from characters.models import Character, LedgerLine
from characters.step import events
from characters.step.house_tables import tables_of
from rules.errors import RuleError
from rules.step import ability_moments, advancement, wounds
from rules.step.sheet import DEAD, StepCondition
from rules.step.tables import find


def is_unseen(character: Character) -> bool:
    """Whether what happens to the character is kept from the table."""
    return character.is_gmc and not any(shown(character) for shown in extensions.on_show)


def record_wounds(transaction: CampaignTransaction, character: Character, level: int) -> Character:
    """Gives the character as it now is."""
    character = transaction.fresh(character)
    sheet = character.step
    if DEAD in (level, sheet.wounds) and not (transaction.seat and transaction.seat.is_gm):
        raise RuleError("Only the GM can rule on death.")
    if level == sheet.wounds:
        raise Stale("That is so already.")
    tables = tables_of(transaction.campaign)
    before = wounds.level_name(sheet.wounds, tables)
    after = wounds.level_name(level, tables)
    transaction.update(character, sheet=wounds.at_level(sheet, level))
    transaction.log(events.WoundsSet(character.pk, before, after), secret=character.is_gmc)
    cues = ability_moments.of_change(character.pk, sheet, character.step)
    remind(transaction, cues, by_hand=True)
    return character


def add(seat: Seat, character: Character, thing: StepCondition | str, key: str = "") -> None:
    with write(seat, key) as transaction:
        character = transaction.fresh(character)
        sheet = character.step
        if isinstance(thing, StepCondition):
            sheet = sheet.with_condition(thing)
            name = thing.name
        else:
            sheet = sheet.with_item(thing)
            name = thing
        transaction.update(character, sheet=sheet)
        transaction.log(events.Added(character.pk, name), secret=character.is_gmc)


def remove(seat: Seat, character: Character, name: str, item: bool, key: str = "") -> None:
    with write(seat, key) as transaction:
        character = transaction.fresh(character)
        sheet = character.step
        secret = character.is_gmc
        if item and name in sheet.items:
            place = sheet.items.index(name)
            sheet = sheet.but(items=sheet.items[:place] + sheet.items[place + 1 :])
        elif not item and (condition := find(sheet.conditions, name)):
            secret = secret or bool(condition.secret)
            sheet = sheet.without(name)
        else:
            raise Stale("That is off the sheet already.")
        transaction.update(character, sheet=sheet)
        transaction.log(Removed(character.pk, name), secret)


def rest(transaction: CampaignTransaction, resting: Iterable[Character], days: int) -> None:
    tables = tables_of(transaction.campaign)
    better = []
    for character in map(transaction.fresh, resting):
        sheet = wounds.after_rest(character.step, tables, days)
        if sheet.wounds != character.step.wounds:
            better.append((character.pk, character.is_gmc, wounds.level_name(sheet.wounds, tables)))
        transaction.update(character, sheet=sheet)
    transaction.log(events.Rested(days, tuple(better)))


def buy(seat: Seat, character: Character, what: str) -> None:
    """`what` names the new rating too, so that a double tap buys once."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        sheet = character.step
        offers = advancement.offers(sheet, tables_of(transaction.campaign))
        advance = next((each for each in offers if str(each) == what), None)
        if advance is None:
            raise Stale("That is not on offer now. Look again before buying.")
        transaction.update(character, sheet=advancement.buy(sheet, advance))
        transaction.create(LedgerLine(character=character, xp=-advance.cost, advance=advance))
        transaction.log(events.Advanced(character.pk, advance))


def take_back(seat: Seat, line: LedgerLine) -> None:
    with write(seat) as transaction:
        character = transaction.fresh(line.character)
        sheet = character.step
        line = strike(transaction, line)
        transaction.update(character, sheet=advancement.take_back(sheet, line.xp, line.advance))
        if line.advance:
            transaction.log(events.Advanced(character.pk, line.advance, taken_back=True))
        else:
            transaction.log(events.AwardTakenBack(character.pk, line.xp))


def keep_wounds_in_range(transaction: CampaignTransaction) -> None:
    """A correction in the log can leave Wounds below none, or beyond Dead."""
    changed = transaction.changes.ids_with(Character, "sheet", "wounds")
    for character in Character.everything.filter(pk__in=changed):
        sheet = character.step
        transaction.update(character, sheet=sheet.but(wounds=max(0, min(DEAD, sheet.wounds))))
