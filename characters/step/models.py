"""The rows that only a Step campaign has."""

from django.db import models

from campaigns.database.fields import state_field
from campaigns.models import Campaign, SoftDeleteModel
from rules.step.tables import Tables


class HouseTables(SoftDeleteModel):
    """A Step campaign's own tables, once its GM has changed any."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    tables = state_field(Tables, by_key=True)

    class Meta:
        db_table = "characters_housetables"

    def __str__(self) -> str:
        return f"The tables of {self.campaign}"
