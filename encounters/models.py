from django.db import models

from campaigns.fields import StateField, state_field
from campaigns.models import Campaign, Row
from characters.models import Character
from encounters.sixten.stored import Count, Draft, Rolled, Stage
from scenes.models import Scene


class Encounter(Row):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    ended = models.BooleanField(default=False)

    campaign_lookup = "scene__campaign"

    def __str__(self) -> str:
        return f"Encounter in “{self.scene}”"

    @classmethod
    def running(cls, campaign: Campaign) -> models.QuerySet["Encounter"]:
        return cls.objects.filter(scene__campaign=campaign, ended=False)


class Round(Row):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    begun = models.PositiveBigIntegerField()  # at this revision
    closed = models.BooleanField(default=False)  # the next round has begun
    count = state_field(Count)

    campaign_lookup = "encounter__scene__campaign"

    def __str__(self) -> str:
        return f"Round {self.number}"

    @classmethod
    def current(cls, campaign: Campaign) -> models.QuerySet["Round"]:
        rounds = cls.objects.filter(encounter__in=Encounter.running(campaign), closed=False)
        return rounds.select_related("encounter__scene")


class Hand(Row):
    """One fighter's part in one round: a row of its own, so that all can submit at once."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=12, choices=Stage.choices(), default=Stage.DECLARING.value)
    rolled: "models.Field[Rolled | None, Rolled | None]" = StateField(
        Rolled, by_key=False, null=True, blank=True
    )
    draft = state_field(Draft)

    outside_undo = frozenset({"draft"})

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "character"], name="one_hand_per_round")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.round}"
