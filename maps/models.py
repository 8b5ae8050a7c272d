from typing import NamedTuple

from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.models import SoftDeleteModel
from characters.models import Character
from notes.models import Note

MAX_PINS = 500  # on one map
SPAN = 100_000  # a map's width and its height, whatever the size of its picture
PARTY = "The party"


class Spot(NamedTuple):
    x: int
    y: int


class Pin(SoftDeleteModel):
    """A spot on a note's map. It leads to a note or a character, or only has a label.

    A party marker leads nowhere. One with a label stands for a group that has split off.
    """

    map = models.ForeignKey(Note, models.CASCADE, related_name="+")
    x = models.PositiveIntegerField()  # from the left, out of SPAN
    y = models.PositiveIntegerField()  # from the top
    label = models.CharField(max_length=NAME_LENGTH, blank=True)
    note = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    secret = models.BooleanField(default=False)
    is_party = models.BooleanField(default=False)

    campaign_lookup = "map__campaign"

    class Meta:
        db_table = "maps_pin"

    def __str__(self) -> str:
        return self.label or "A pin"

    @classmethod
    def party_markers(cls, campaign_id: int) -> models.QuerySet["Pin"]:
        return cls.objects.filter(map__campaign=campaign_id, is_party=True).order_by("pk")
