from django.db import models

from accounts.models import NAME_LENGTH
from campaigns.fields import StateField, state_field
from campaigns.models import Campaign, Row
from characters.models import Character
from encounters.sixten.stored import Count, Draft, Rolled, Stage
from rules.sixten.consequences import Sentence
from rules.sixten.thresholds import Threshold
from rules.step.combat.state import Combat
from scenes.models import Appearance, Scene


class Encounter(Row):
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


class Round(Row):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    begun = models.PositiveBigIntegerField()  # at this revision
    closed = models.BooleanField(default=False)  # the next round has begun
    count = state_field(Count)

    campaign_lookup = "encounter__scene__campaign"

    class Meta:
        db_table = "encounters_round"

    def __str__(self) -> str:
        return f"Round {self.number}"

    @classmethod
    def current(cls, campaign: Campaign | int) -> models.QuerySet["Round"]:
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
        db_table = "encounters_hand"
        constraints = [
            models.UniqueConstraint(fields=["round", "character"], name="one_hand_per_round")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.round}"


class Consequence(Row):
    """What a set has earned against someone at zero. The winner picks, and the GM confirms."""

    winner = models.ForeignKey(Character, models.CASCADE, related_name="+")
    victim = models.ForeignKey(Character, models.CASCADE, related_name="+")
    threshold = models.CharField(max_length=4, choices=Threshold.choices())
    pick: "models.Field[Sentence | None, Sentence | None]" = StateField(
        Sentence, by_key=False, null=True, blank=True
    )
    story = models.CharField(max_length=NAME_LENGTH, blank=True)
    settled = models.PositiveBigIntegerField(null=True, blank=True)  # at this revision
    imposed = models.BooleanField(default=False)

    campaign_lookup = "victim__campaign"
    outside_undo = frozenset({"pick", "story"})

    class Meta:
        db_table = "encounters_consequence"
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.winner} over {self.victim}"


class Clash(Row):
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
    def around(cls, character: Character) -> models.QuerySet["Clash"]:
        """The one that she is in, unless it is paused."""
        scenes = Appearance.objects.filter(character=character, present=True).values("scene")
        return cls.objects.filter(
            encounter__scene__in=scenes, encounter__ended=False, encounter__paused=False
        )
