from django.db import models

from campaigns.models import Campaign, SoftDeleteModel
from scenes.models import Scene


class Encounter(SoftDeleteModel):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    ended = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)

    campaign_lookup = "scene__campaign"

    class Meta:
        db_table = "encounters_encounter"

    def __str__(self) -> str:
        return f"Encounter in “{self.scene}”"

    @classmethod
    def running(cls, campaign: Campaign | int) -> models.QuerySet["Encounter"]:
        return cls.objects.filter(scene__campaign=campaign, ended=False)
