from django.db import models
from django.urls import reverse

from campaigns.fields import StateField, state_field
from campaigns.models import Row
from characters.models import Character
from play.sixten.stored import Draft, Parcel
from play.step.records import Attempted
from rules.sixten.tasks.results import Cast, Reading
from rules.step.tasks import Task
from scenes.models import Scene

OPEN = models.Q(reading__isnull=True) | models.Q(awaits_disaster=True)  # of a Check


class Check(Row):
    """A roll outside an encounter: called for, then cast, then used once it has its reading."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    task = models.CharField(max_length=40)
    secret = models.BooleanField(default=False)  # for the roller and the GM only
    called = models.BooleanField(default=False)
    opposed = models.BooleanField(default=False)
    rival = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    cast: "models.Field[Cast | None, Cast | None]" = StateField(Cast, False, null=True, blank=True)
    draft = state_field(Draft)
    reading: "models.Field[Reading | None, Reading | None]" = StateField(
        Reading, False, null=True, blank=True
    )
    awaits_disaster = models.BooleanField(default=False)
    disaster = models.CharField(max_length=200, blank=True)
    rolled = models.PositiveBigIntegerField(default=0)  # at this revision

    campaign_lookup = "character__campaign"
    outside_undo = frozenset({"draft"})

    class Meta:
        db_table = "play_check"
        verbose_name = "roll"
        indexes = [
            models.Index(fields=["character", "rolled"]),
            models.Index(fields=["character"], condition=OPEN, name="open_checks"),
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.task}"

    def get_absolute_url(self) -> str:
        return reverse("check", args=[self.character.campaign_id, self.pk])

    @property
    def is_hidden(self) -> bool:
        """Of an opposed roll the table's log has only the verdict, or one side could peek."""
        return self.secret or self.opposed


class Proposal(Row):
    """Something meant for another's character, which waits for that player or the GM."""

    source = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roll = models.ForeignKey(Check, models.CASCADE, null=True, blank=True, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, related_name="+")
    parcel = state_field(Parcel)
    answered = models.BooleanField(default=False)

    campaign_lookup = "target__campaign"

    class Meta:
        db_table = "play_proposal"

    def __str__(self) -> str:
        return f"{self.parcel.cause}, for {self.target}"


class Attempt(Row):
    """A Step roll that is not one of a combat's own. Until it has its result, it is called for."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    task = state_field(Task)
    secret = models.BooleanField(default=False)  # for the roller and the GM only
    rival = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    result: "models.Field[Attempted | None, Attempted | None]" = StateField(
        Attempted, False, null=True, blank=True
    )

    campaign_lookup = "character__campaign"

    class Meta:
        db_table = "play_attempt"
        verbose_name = "roll"
        indexes = [
            models.Index(
                fields=["character"], condition=models.Q(result__isnull=True), name="open_attempts"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.task.name}"
