"""The rows of a System 6-10 encounter."""

from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.database.fields import StateField, state_field
from campaigns.models import Campaign, SoftDeleteModel
from characters.models import Character
from encounters.models import Encounter
from encounters.sixten.stored import RoundState, SubmissionDraft, SubmissionStatus, SubmittedRoll
from rules.sixten.consequences import ConsequenceChoice
from rules.sixten.thresholds import Threshold


class Round(SoftDeleteModel):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    begun = models.PositiveBigIntegerField()  # at this revision
    closed = models.BooleanField(default=False)  # the next round has begun
    count = state_field(RoundState)

    campaign_lookup = "encounter__scene__campaign"

    class Meta:
        db_table = "encounters_round"

    def __str__(self) -> str:
        return f"Round {self.number}"

    @classmethod
    def current(cls, campaign: Campaign | int) -> models.QuerySet["Round"]:
        rounds = cls.objects.filter(encounter__in=Encounter.running(campaign), closed=False)
        return rounds.select_related("encounter__scene")


class RoundSubmission(SoftDeleteModel):
    """One fighter's part in one round: a row of its own, so that all can submit at once."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    stage = models.CharField(
        max_length=12, choices=SubmissionStatus.choices(), default=SubmissionStatus.DECLARING.value
    )
    rolled: "models.Field[SubmittedRoll | None, SubmittedRoll | None]" = StateField(
        SubmittedRoll, by_key=False, null=True, blank=True
    )
    draft = state_field(SubmissionDraft)

    campaign_lookup = "character__campaign"
    outside_undo = frozenset({"draft"})

    class Meta:
        db_table = "encounters_hand"
        verbose_name = "hand"
        constraints = [
            models.UniqueConstraint(fields=["round", "character"], name="one_hand_per_round")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.round}"


class Consequence(SoftDeleteModel):
    """What a set has earned against someone at zero. The winner picks, and the GM confirms."""

    winner = models.ForeignKey(Character, models.CASCADE, related_name="+")
    victim = models.ForeignKey(Character, models.CASCADE, related_name="+")
    threshold = models.CharField(max_length=4, choices=Threshold.choices())
    pick: "models.Field[ConsequenceChoice | None, ConsequenceChoice | None]" = StateField(
        ConsequenceChoice, by_key=False, null=True, blank=True
    )
    story = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Revisions. The table knows the two as they appeared when it was earned.
    earned = models.PositiveBigIntegerField(null=True, blank=True)
    settled = models.PositiveBigIntegerField(null=True, blank=True)
    imposed = models.BooleanField(default=False)

    campaign_lookup = "victim__campaign"
    outside_undo = frozenset({"pick", "story"})

    class Meta:
        db_table = "encounters_consequence"
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.winner} over {self.victim}"
