from django.db import models
from django.urls import reverse

from accounts.models import NAME_LENGTH
from campaigns.fields import state_field
from campaigns.log import UNSEEN
from campaigns.models import Campaign, Picture, Row
from characters.models import Character
from rules.sixten.scene import Plan, Visit

MAX_CAST = 60


class Status(models.TextChoices):
    PLANNED = "planned"
    OPEN = "open", "Now playing"
    PLAYED = "played"


class Scene(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=NAME_LENGTH)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    position = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    # Both are revisions of the campaign: when it started, and when the GM last turned to it.
    started = models.PositiveBigIntegerField(null=True, blank=True)
    watched = models.PositiveBigIntegerField(default=0)

    outside_undo = frozenset({"watched"})

    class Meta:
        ordering = [models.F("started").asc(nulls_last=True), "position", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def picture_url(self) -> str:
        address = self.campaign_id, self.pk, self.picture_id
        return reverse("scene_picture", args=address) if self.picture_id else ""

    @property
    def is_planned(self) -> bool:
        return self.status == Status.PLANNED

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN


class Appearance(Row):
    """A character in a scene. Once she has entered, it stays on record even if she leaves."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    entered = models.PositiveBigIntegerField(null=True, blank=True)  # at this revision
    present = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # the table does not know that she is here
    alias = models.CharField(max_length=NAME_LENGTH, blank=True)
    plan = state_field(Plan, by_key=True)
    visit = state_field(Visit, by_key=True)

    campaign_lookup = "scene__campaign"

    class Meta:
        ordering = ["character__is_gmc", "character_id"]  # cast order
        constraints = [
            models.UniqueConstraint(fields=["scene", "character"], name="one_appearance_per_scene")
        ]

    def __str__(self) -> str:
        return f"{self.character} in “{self.scene}”"

    @property
    def is_masked(self) -> bool:
        return self.hidden or bool(self.alias)

    @property
    def known_as(self) -> str:
        return UNSEEN if self.hidden else self.alias or self.character.name

    @property
    def is_void(self) -> bool:
        """She was cast, and has died or retired since. It stays, in case she is brought back."""
        return not self.entered and self.character.sheet.fate is not None

    @classmethod
    def of(cls, campaign: Campaign) -> models.QuerySet["Appearance"]:
        return cls.objects.filter(
            scene__campaign=campaign, scene__deleted_at=None, character__deleted_at=None
        ).select_related("character")

    @classmethod
    def in_order(cls, campaign: Campaign) -> models.QuerySet["Appearance"]:
        """The order of play: as each character entered her scenes, then as they are planned."""
        entered = models.F("entered").asc(nulls_last=True)
        return cls.of(campaign).order_by(entered, "scene__position", "scene_id", "character_id")
