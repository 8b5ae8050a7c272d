"""The row of a Step encounter."""

from django.db import models

from campaigns.database.fields import state_field
from campaigns.models import SoftDeleteModel
from characters.models import Character
from encounters.models import Encounter
from rules.step.combat.state import Combat
from scenes.models import Appearance


class StepCombat(SoftDeleteModel):
    """A Step encounter's whole state. Its turns come one after another, and so does their undo."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    combat = state_field(Combat)

    campaign_lookup = "encounter__scene__campaign"

    class Meta:
        db_table = "encounters_clash"
        verbose_name = "combat"

    def __str__(self) -> str:
        return f"Combat, round {self.combat.round}"

    @classmethod
    def around(cls, character: Character) -> models.QuerySet["StepCombat"]:
        """The one that the character is in, unless it is paused."""
        fighting = Appearance.objects.filter(character=character, present=True, onlooker=False)
        scenes = fighting.values("scene")
        return cls.objects.filter(
            encounter__scene__in=scenes, encounter__ended=False, encounter__paused=False
        )
