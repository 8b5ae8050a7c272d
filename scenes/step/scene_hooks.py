"""What entering and leaving a scene do to a character."""

from campaigns.history.transaction import CampaignTransaction
from characters.step.house_tables import tables_of
from rules.step import wounds
from scenes.models import Appearance
from scenes.sixten import events


def enter(transaction: CampaignTransaction, appearance: Appearance) -> events.MoodArrival:
    character = appearance.character
    transaction.update(character, met=character.met or not appearance.is_masked)
    transaction.update(
        appearance, entered=appearance.entered or transaction.campaign.revision, present=True
    )
    return events.MoodArrival(character.pk, None, ())


def leave(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    met = character.met and not character.is_extra
    transaction.update(character, sheet=wounds.after_leaving(character.step), met=met)
    transaction.update(appearance, present=False)


def leave_at_end(transaction: CampaignTransaction, appearance: Appearance) -> None:
    character = appearance.character
    transaction.update(
        character, sheet=wounds.after_rest(character.step, tables_of(transaction.campaign), days=0)
    )
    leave(transaction, appearance)
