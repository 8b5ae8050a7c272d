"""Loading an appearance afresh for an action, and saving what the rules make of it."""

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction
from rules.errors import RuleError
from rules.sixten.scene import Visit
from rules.sixten.sheet import Sheet
from scenes.actions.casting import unplayed
from scenes.models import Appearance


def unplayed_appearance(transaction: CampaignTransaction, appearance: Appearance) -> Appearance:
    appearance = transaction.fresh(appearance)
    unplayed(transaction, appearance.scene)
    return appearance


def gmc_appearance(transaction: CampaignTransaction, appearance: Appearance) -> Appearance:
    appearance = unplayed_appearance(transaction, appearance)
    if not appearance.character.is_gmc:
        raise RuleError(f"{appearance.character} is a PC, and rolls dice.")
    if appearance.is_void:
        raise RuleError(f"{appearance.character} is {appearance.character.sixten.fate}.")
    return appearance


def present_appearance(transaction: CampaignTransaction, appearance: Appearance) -> Appearance:
    appearance = transaction.fresh(appearance)
    if not appearance.present:
        raise Stale(f"{appearance.character} is not in that scene now.")
    return appearance


def save_state(
    transaction: CampaignTransaction, appearance: Appearance, sheet: Sheet, visit: Visit
) -> bool:
    transaction.update(appearance.character, sheet=sheet)
    transaction.update(appearance, visit=visit)
    return bool(transaction.changes)
