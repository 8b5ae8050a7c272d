from django.db import models

from campaigns.models import SoftDeleteModel
from characters.models import Character
from rules.abilities import MAX_NAME
from scenes.models import Appearance


class Reminder(SoftDeleteModel):
    """The moment of an ability has come. It waits for the GM while the GMC is in the scene."""

    appearance = models.ForeignKey(Appearance, models.CASCADE, related_name="+")
    ability = models.CharField(max_length=MAX_NAME)  # its name
    other = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    answered = models.BooleanField(default=False)

    campaign_lookup = "appearance__scene__campaign"

    class Meta:
        db_table = "abilities_reminder"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.ability
