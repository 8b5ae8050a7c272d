"""Loot that comes from a file is checked before it is kept, so that it breaks no page later."""

from campaigns.models import Campaign
from characters.game import sheets_of
from loot import amounts
from loot.game import has_loot, loot_of
from loot.models import Holding, Loot
from rules.errors import RuleError


def check_imported(campaign: Campaign) -> None:
    prepared = Loot.everything.filter(campaign=campaign)
    held = Holding.everything.filter(campaign=campaign)
    try:
        for rows in (prepared, held):
            for goods in rows.values_list("goods", flat=True):
                if not (has_loot(campaign) and isinstance(goods, loot_of(campaign).goods_type)):
                    raise ValueError("a piece of loot is of the other game")
                sheets_of(campaign).check_brought(goods)
        for amount in prepared.values_list("amount", flat=True):
            if amounts.checked(amount) != amount:
                raise ValueError(f"“{amount}” is not an amount of loot")
    except RuleError as error:  # it names a field of an editor, and not of the upload's form
        raise ValueError(f"loot: {error}") from None
