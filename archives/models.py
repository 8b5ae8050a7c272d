from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.models import Picture, Seat, SoftDeleteModel
from characters.models import sheet_field


class Application(SoftDeleteModel):
    """A character from another campaign, who waits for the GM's approval."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    sheet = sheet_field(by_key=False)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    notes = models.TextField(blank=True)  # the player's own

    campaign_lookup = "seat__campaign"

    class Meta:
        db_table = "archives_application"
        verbose_name = "request"

    def __str__(self) -> str:
        return self.name
