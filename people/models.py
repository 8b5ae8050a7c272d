from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.models import Campaign, SoftDeleteModel
from characters.models import Character
from notes.models import Note


class Relation(SoftDeleteModel):
    """It reads "from, label, to", as in "Tansy, sister of, Sunniva". Each end is one of two."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    from_character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="+"
    )
    from_note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    to_character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="+"
    )
    to_note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    label = models.CharField(max_length=NAME_LENGTH)
    secret = models.BooleanField(default=True)

    class Meta:
        db_table = "people_relation"

    def __str__(self) -> str:
        return self.label
