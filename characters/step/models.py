"""The rows that only a Step campaign has."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.database.fields import state_field
from campaigns.models import Campaign, SoftDeleteModel
from rules.errors import RuleError
from rules.step import table_files
from rules.step.tables import Tables


class HouseTables(SoftDeleteModel):
    """A Step campaign's own tables, once its GM has changed any."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    tables = state_field(Tables, by_key=True)

    class Meta:
        db_table = "characters_housetables"

    def __str__(self) -> str:
        return f"The tables of {self.campaign}"

    def clean(self) -> None:
        """An archive's tables are held to what a file of them would be."""
        try:
            table_files.check(self.tables)
        except RuleError as error:
            raise ValidationError(str(error)) from None
