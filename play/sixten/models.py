"""System 6-10 rolls outside an encounter, and the effects that wait for consent."""

from django.db import models
from django.urls import reverse

from campaigns.database.fields import StateField, state_field
from campaigns.models import Campaign, SoftDeleteModel
from characters.models import Character
from play.sixten.stored import EffectBundle, RollDraft
from rules.sixten.dice import Pool
from rules.sixten.repairables import Repairable
from rules.sixten.skills import HouseCategory
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
from rules.sixten.tasks.results import MadeRoll, RollOutcome
from scenes.models import Scene

REASON_LENGTH = 200

# Of a SkillRoll.
OPEN = models.Q(reading__isnull=True) | models.Q(awaits_disaster=True) | models.Q(awaits_hunt=True)


class SkillRoll(SoftDeleteModel):
    """A roll outside an encounter: called for, rolled (`cast`), then used (`reading`)."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    task = models.CharField(max_length=40)
    house: "models.Field[HouseCategory | None, HouseCategory | None]" = StateField(
        HouseCategory, False, null=True, blank=True
    )  # the category that the task is made from, if it is the campaign's own
    repeats = models.PositiveSmallIntegerField(default=0)  # how many more are called for after it
    secret = models.BooleanField(default=False)  # for the roller and the GM only
    called = models.BooleanField(default=False)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)  # as the GM gave it
    extra_dice: "models.Field[Pool | None, Pool | None]" = StateField(
        Pool, False, null=True, blank=True
    )  # that the GM adds or takes away
    opposed = models.BooleanField(default=False)
    rival = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    cast: "models.Field[MadeRoll | None, MadeRoll | None]" = StateField(
        MadeRoll, False, null=True, blank=True
    )
    draft = state_field(RollDraft)
    reading: "models.Field[RollOutcome | None, RollOutcome | None]" = StateField(
        RollOutcome, False, null=True, blank=True
    )
    awaits_disaster = models.BooleanField(default=False)
    disaster = models.CharField(max_length=200, blank=True)
    awaits_hunt = models.BooleanField(default=False)  # a forager has found a beast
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
    def as_task(self) -> Task:
        return catalog.find(self.task, [self.house] if self.house else [])

    @property
    def is_hidden(self) -> bool:
        """Of an opposed roll the table's log has only the verdict, or one side could peek."""
        return self.secret or self.opposed


class PendingEffect(SoftDeleteModel):
    """Something meant for another's character, which waits for that player or the GM."""

    source = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roll = models.ForeignKey(SkillRoll, models.CASCADE, null=True, blank=True, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, related_name="+")
    parcel = state_field(EffectBundle)
    answered = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)

    campaign_lookup = "target__campaign"

    class Meta:
        db_table = "play_proposal"
        verbose_name = "proposal"

    def __str__(self) -> str:
        return f"{self.parcel.cause}, for {self.target}"


class SharedThing(SoftDeleteModel):
    """A ship, or something else whose repair will not last."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    state = state_field(Repairable, by_key=True)

    class Meta:
        db_table = "play_sharedthing"
        verbose_name = "ship or repair"

    def __str__(self) -> str:
        return self.state.name
