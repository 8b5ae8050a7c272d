"""Reading the campaign's ships and repaired things."""

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Campaign
from play.sixten.models import SharedThing
from rules.sixten.repairables import Repairable


@prepared
def _things(campaign_id: int) -> QuerySet[SharedThing]:
    return SharedThing.objects.filter(campaign=campaign_id)


def of_campaign(campaign_id: int) -> list[Repairable]:
    return [row.state for row in _things(campaign_id)]


def shown(campaign: Campaign) -> list[SharedThing]:
    """Once for all the open pages."""
    return campaign.once("repairables", _things, campaign.pk)
