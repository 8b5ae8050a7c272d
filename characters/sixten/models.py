"""The rows that only a System 6-10 campaign has."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.database.fields import state_field
from campaigns.models import Campaign, SoftDeleteModel
from rules.errors import RuleError
from rules.sixten.house import checking
from rules.sixten.house.kinds import AnyEntry, entries_in
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import HouseEntries


class HouseRules(SoftDeleteModel):
    """A campaign from before the Options has no such row, until its GM switches one."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    options = state_field(Options, by_key=True)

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
        except RuleError as error:
            raise ValidationError(str(error)) from None


class StoredEntry(SoftDeleteModel):
    """A row for each house entry, so that a change to one is undone apart from the others."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    held = state_field(HouseEntries)  # just the one, in the list that says which kind it is

    class Meta:
        db_table = "characters_houseentry"
        verbose_name = "house entry"

    def __str__(self) -> str:
        return self.entry.name

    @property
    def entry(self) -> AnyEntry:
        [entry] = entries_in(self.held)
        return entry

    def clean(self) -> None:
        if len(entries_in(self.held)) != 1:
            raise ValidationError("A row holds one house entry.")
