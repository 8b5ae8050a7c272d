"""Reading a campaign's house rules."""

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from characters.sixten.models import HouseRules, StoredEntry
from rules.sixten.house.kinds import in_lists
from rules.sixten.house.options import UNSET, USUAL, Options
from rules.sixten.house.rulebook import HouseEntries, Rulebook


def set_up(campaign: Campaign) -> None:
    HouseRules.objects.create(campaign=campaign, options=USUAL)


def rulebook_of(campaign: Campaign) -> Rulebook:
    house = campaign.once("house entries", stored_entries, campaign.pk)
    return Rulebook(options_of(campaign), house)


def options_of(campaign: Campaign) -> Options:
    """All that a tap in a fight needs, without decoding the entries."""
    return campaign.once("options", _stored_options, campaign.pk)


def stored_rulebook(campaign_id: int) -> Rulebook:
    """Read afresh, for an action that is about to change it."""
    return Rulebook(_stored_options(campaign_id), stored_entries(campaign_id))


def stored_entries(campaign_id: int) -> HouseEntries:
    rows = StoredEntry.objects.filter(campaign=campaign_id).order_by("pk")
    return in_lists(row.entry for row in rows)


def _stored_options(campaign_id: int) -> Options:
    return next(iter(_options(campaign_id)), UNSET)


@prepared
def _options(campaign_id: int) -> QuerySet[HouseRules, Options]:
    return HouseRules.objects.filter(campaign=campaign_id).values_list("options", flat=True)
