"""Slots follow a character to a new name, but no PC's follows a GMC who is not yet met."""

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character, LedgerLine
from rules.sixten import slots
from rules.sixten.advancement import EmptySlot


def follow_rename(transaction: CampaignTransaction, renamed: Character, name: str) -> None:
    campaign = transaction.campaign
    others = Character.objects.filter(campaign=campaign).exclude(pk=renamed.pk)
    # A PC and a GMC can share a name, as can extras. A slot that holds only the name means the PC.
    old = renamed.name.casefold()
    is_shared = any(each.casefold() == old for each in others.values_list("name", flat=True))
    renaming = slots.Renaming(
        renamed.pk, old=renamed.name, new=name, owns_name=not (renamed.is_gmc and is_shared)
    )
    is_known = renamed.met or not renamed.is_gmc
    if not renamed.is_gmc:
        slots.check_own_name(renamed.sixten, name)
    for other in others.filter(sheet__icontains='"known"'):  # a slot's field: most GMCs have none
        if is_known or other.is_gmc:
            transaction.update(other, sheet=renaming.on_sheet(other.sixten))
    if is_known:
        _follow_in_ledgers(transaction, renaming)


def _follow_in_ledgers(transaction: CampaignTransaction, renaming: slots.Renaming) -> None:
    """A purchase that is taken back finds its slot by name, and puts the old one back."""
    lines = LedgerLine.objects.filter(character__campaign=transaction.campaign, taken_back=False)
    for line in lines.filter(purchase__isnull=False):
        if isinstance(bought := line.purchase, EmptySlot):
            followed = bought.but(old=renaming.on(bought.old), new=renaming.on(bought.new))
            transaction.update(line, purchase=followed)
