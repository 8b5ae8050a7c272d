"""The rows that only a System 6-10 campaign has."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.database.fields import state_field
from campaigns.models import Campaign, SoftDeleteModel
from rules.errors import RuleError
from rules.sixten.house import checking
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import HouseEntries


class HouseRules(SoftDeleteModel):
    """A campaign from before house rules has no such row, until its GM changes one."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    options = state_field(Options, by_key=True)
    entries = state_field(HouseEntries, by_key=True)

    class Meta:
        db_table = "characters_houserules"
        verbose_name = "set of house rules"

    def __str__(self) -> str:
        return f"The house rules of {self.campaign}"

    def clean(self) -> None:
        if self.deleted_at:
            raise ValidationError("House rules are never deleted.")
        try:
            checking.check_options(self.options)
            checking.check_house(self.entries)
        except RuleError as error:
            raise ValidationError(str(error)) from None
