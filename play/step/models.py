"""Step rolls outside a combat's own."""

from django.db import models

from campaigns.database.fields import StateField, state_field
from campaigns.models import SoftDeleteModel
from characters.models import Character
from play.step.events import StepRolled
from rules.step.tasks import StepTask


class StepRoll(SoftDeleteModel):
    """A Step roll that is not one of a combat's own. Until it has its result, it is called for."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    task = state_field(StepTask)
    secret = models.BooleanField(default=False)  # for the roller and the GM only
    rival = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    result: "models.Field[StepRolled | None, StepRolled | None]" = StateField(
        StepRolled, False, null=True, blank=True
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
