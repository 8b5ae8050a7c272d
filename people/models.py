from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.models import Campaign, SoftDeleteModel
from characters.models import Character
from notes.models import Note
from people.ends import End

MAX_RELATIONS = 10_000  # in one campaign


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
    # A relation with a faction makes a person a member, and one with a place puts them there.
    # This one does not, as with "hunted by" or "banished from".
    outsider = models.BooleanField(default=False)

    class Meta:
        db_table = "people_relation"

    def __str__(self) -> str:
        return self.label

    @property
    def source(self) -> End:
        return End.either(self.from_character_id, self.from_note_id)

    @property
    def target(self) -> End:
        return End.either(self.to_character_id, self.to_note_id)
