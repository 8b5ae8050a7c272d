"""How many there are of a piece of loot: a number, or dice that are rolled when it is given."""

from random import Random

from loot.models import AMOUNT_LENGTH
from rules import plain_dice
from rules.errors import RuleError
from rules.loot import MAX_AMOUNT


def checked(typed: str) -> str:
    """As it is stored."""
    typed = typed.strip() or "1"
    if len(typed) > AMOUNT_LENGTH:
        raise RuleError(f"Keep the amount to {AMOUNT_LENGTH} characters.", "amount")
    if typed.isdecimal():
        if not 1 <= int(typed) <= MAX_AMOUNT:
            raise RuleError(f"Give a number from 1 to {MAX_AMOUNT}.", "amount")
        return str(int(typed))
    if "d" not in typed.casefold():
        raise RuleError("Give a whole number, such as 30, or dice, such as 2d6+10.", "amount")
    try:
        dice = plain_dice.parse(typed)
    except RuleError as error:
        raise RuleError(str(error), "amount") from None
    if dice.lowest < 1 or dice.highest > MAX_AMOUNT:
        span = f"{dice} can come to {dice.lowest} to {dice.highest}"
        raise RuleError(f"{span}. It must stay within 1 to {MAX_AMOUNT}.", "amount")
    if len(str(dice)) > AMOUNT_LENGTH:
        raise RuleError(f"Keep the amount to {AMOUNT_LENGTH} characters.", "amount")
    return str(dice)


def roll(amount: str, dice: Random) -> int:
    return plain_dice.parse(amount).roll(dice).total
