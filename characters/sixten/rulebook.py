"""Reading a campaign's house rules."""

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from characters.sixten.models import HouseRules
from rules.sixten.house.options import UNSET, USUAL, Options
from rules.sixten.house.rulebook import BOOK, HouseEntries, Rulebook


def set_up(campaign: Campaign) -> None:
    HouseRules.objects.create(campaign=campaign, options=USUAL, entries=HouseEntries())


def rulebook_of(campaign: Campaign) -> Rulebook:
    return campaign.once("rulebook", stored_rulebook, campaign.pk)


def stored_rulebook(campaign_id: int) -> Rulebook:
    """Read afresh, for an action that is about to change it."""
    row = HouseRules.objects.filter(campaign=campaign_id).first()
    return Rulebook(row.options, row.entries) if row else BOOK


def options_of(campaign: Campaign) -> Options:
    """All that a tap in a fight needs, without decoding the entries."""
    found: list[Options] = campaign.once("options", _options, campaign.pk)
    return found[0] if found else UNSET


@prepared
def _options(campaign_id: int) -> QuerySet[HouseRules, Options]:
    return HouseRules.objects.filter(campaign=campaign_id).values_list("options", flat=True)
