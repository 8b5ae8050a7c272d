"""The record of how each GMC has appeared to the table, by which its log is worded.

What the table was told is history. Undo, recasting and reordering only ever start a new period,
and nothing but a reveal changes an old one.
"""

from collections.abc import Iterable

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from scenes.models import MASKED, Appearance, MaskPeriod


def record(transaction: CampaignTransaction, appearances: Iterable[Appearance]) -> None:
    """From now on, this is how they appear. Someone who leaves keeps the last mask."""
    now = transaction.campaign.revision
    appearances = list(appearances)
    characters = [each.character_id for each in appearances]
    running = MaskPeriod.objects.filter(character__in=characters, end=None)
    periods = {each.character_id: each for each in running}
    for appearance in appearances:
        period = periods.get(appearance.character_id)
        is_recorded = period.describes(appearance) if period else not appearance.is_masked
        if is_recorded:
            continue
        for entry in transaction.entries:
            entry.before_masks = True
        if period:
            transaction.update(period, end=now)
        if appearance.is_masked:
            MaskPeriod.objects.create(
                campaign=transaction.campaign,
                character_id=appearance.character_id,
                scene_id=appearance.scene_id,
                start=now,
                alias=appearance.alias,
                hidden=appearance.hidden,
            )


def record_all(transaction: CampaignTransaction) -> None:
    """After an undo, which can put anyone back in a scene or change a mask."""
    present = Appearance.objects.filter(scene__campaign=transaction.campaign, present=True)
    record(transaction, present)


def lift_hiding(transaction: CampaignTransaction, appearance: Appearance) -> None:
    periods = MaskPeriod.objects.filter(character=appearance.character_id)
    for period in periods.filter(scene=appearance.scene_id, hidden=True):
        transaction.update(period, hidden=False, alias=appearance.alias or period.alias)


def lift_alias(transaction: CampaignTransaction, character: Character, alias: str) -> None:
    for period in MaskPeriod.objects.filter(character=character, alias=alias):
        transaction.update(period, alias="")


def last_seen_alias(character: Character) -> str:
    """The table has seen this disguise, even if that entrance has been undone since."""
    period = MaskPeriod.objects.filter(character=character, end=None).first()
    return period.alias if period else ""


def end_alias(transaction: CampaignTransaction, character: Character, alias: str) -> None:
    """The GM has dropped it. What the table was told under it stays."""
    periods = MaskPeriod.objects.filter(character=character, alias=alias, end=None)
    periods.update(end=transaction.campaign.revision)


def keep_old_name(transaction: CampaignTransaction, character: Character) -> None:
    """Before a rename. The table may have glimpsed a GMC whose new name it must not learn."""
    if character.met or not character.is_gmc:
        return
    now = transaction.campaign.revision
    masked = MaskPeriod.objects.filter(MASKED, character=character).order_by("start")
    open_since = 0
    for start, end in [*masked.values_list("start", "end"), (now, now)]:
        if open_since < start:
            MaskPeriod.objects.create(
                campaign=transaction.campaign,
                character=character,
                start=open_since,
                end=start,
                alias=character.name,
            )
        open_since = max(open_since, end or now)
