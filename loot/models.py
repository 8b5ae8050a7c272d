from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.models import Campaign, Picture, SoftDeleteModel
from notes.models import Note
from scenes.models import Scene


class Loot(SoftDeleteModel):
    """Something to be found in a scene or at a place."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        db_table = "loot_loot"

    def __str__(self) -> str:
        return self.name
