"""Changing weapons between fights."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from play.sixten import events, skill_rolls
from rules.errors import RuleError
from rules.sixten import weapons
from scenes.sixten.presence import Presence


def take_in_hand(seat: Seat, character: Character, named: str) -> None:
    """`named` is the item as the sheet shows it."""
    with write(seat) as transaction:
        here = Presence(transaction, character)
        sheet = here.subject.pc
        item = next((each for each in sheet.items if str(each) == named), None)
        if item is None:
            raise Stale("That is no longer among the belongings.")
        if not seat.is_gm and skill_rolls.in_battle(character):
            raise RuleError("In a fight that takes a set, so ask the GM to change your weapon.")
        transaction.update(here.character, sheet=weapons.take_in_hand(sheet, item))
        transaction.log(events.WeaponTaken(character.pk, item.name))
