import secrets
import warnings
from collections.abc import Callable, Hashable
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH, User, new_token
from campaigns import games

MAX_SEATS = 50
MAX_ROWS = 5000  # characters, scenes or notes in one campaign
PICTURE_NAME_LENGTH = 200
WAIT = timedelta(minutes=15)  # how long a TV's code, or a request for a seat, lasts

T = TypeVar("T")
R = TypeVar("R", bound="SoftDeleteModel")


class ActiveManager(models.Manager[R]):
    def get_queryset(self) -> models.QuerySet[R]:
        """Always in some order, since PostgreSQL has none of its own."""
        rows = super().get_queryset().filter(deleted_at=None)
        return rows if rows.ordered else rows.order_by("pk")


class SoftDeleteModel(models.Model):
    """Something in a campaign that is only marked as deleted, so that it can come back."""

    deleted_at = models.DateTimeField(null=True, blank=True)

    everything: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[ActiveManager[Self]] = ActiveManager()

    campaign_lookup: ClassVar[str] = "campaign"
    outside_undo: ClassVar[frozenset[str]] = frozenset()
    # An undo or a redo has no need of such a row, though what it changes may point to one.
    is_beside_undo: ClassVar[bool] = False

    class Meta:
        abstract = True

    @classmethod
    def stored_label(cls) -> str:
        """What undo data calls the model. It follows the table's name, which never changes."""
        return cls._meta.db_table.replace("_", ".", 1)

    def is_tally(self, path: tuple[str, ...]) -> bool:
        """Whether a change to this value can be corrected later by applying the difference."""
        return False

    def why_not_restore(self) -> str:
        """For what the database would refuse, before any check of the campaign could."""
        return ""


class ErasableModel(SoftDeleteModel):
    """Once deleted it waits in the bin, from which it can be erased and then never come back."""

    erased_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    def why_not_restore(self) -> str:
        return f"{self} has been erased from the bin, for good." if self.erased_at else ""


class FoeHealth(models.TextChoices):
    """How much the table sees of a GMC's thresholds."""

    WORDS = "words", "Words"
    BAR = "bar", "A bar"
    NUMBERS = "numbers", "Numbers"


class Backdrop(models.TextChoices):
    """The subject of the art that stands behind whatever has no picture of its own."""

    ROAD = "road"
    TOWN = "town"
    TAVERN = "tavern"
    FOREST = "forest"
    MARSH = "marsh"
    COAST = "coast"
    MOUNTAINS = "mountains"
    DESERT = "desert"
    RUINS = "ruins"
    CAVE = "cave"


class Game(models.TextChoices):
    """The games that come with Countup. `games.installed` holds these, and any others."""

    SIXTEN = "sixten", "System 6-10"
    STEP = "step", "The Step rules"


DEFAULT_GAME = Game.SIXTEN


class Campaign(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=10, choices=games.choices, default=DEFAULT_GAME)
    invitation = models.CharField(max_length=22, unique=True, default=new_token)
    inviting = models.BooleanField(default=True)  # if not, the invitation only gives seats back
    revision = models.PositiveBigIntegerField(default=0)  # rises with every write, undo included
    foe_health = models.CharField(max_length=10, choices=FoeHealth, default=FoeHealth.WORDS)
    backdrop = models.CharField(max_length=10, choices=Backdrop, default=Backdrop.ROAD)
    is_sample = models.BooleanField(default=False)  # until it is renamed
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)  # it is put away
    # It is being imported or erased, in many transactions. Meanwhile nobody sees or reaches it.
    unfinished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "campaigns_campaign"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.pk])

    @property
    def has_moods(self) -> bool:
        warnings.warn("What has_moods said is now for games.of(campaign).", DeprecationWarning, 2)
        return self.game == Game.SIXTEN

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        return {}

    def once(self, key: Hashable, load: Callable[..., T], *arguments: object) -> T:
        """Load something for display once. All streams share the results of one revision."""
        if key not in self.memo:
            self.memo[key] = load(*arguments)
        found: T = self.memo[key]
        return found


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player"
    SCREEN = "screen"


class Seat(SoftDeleteModel):
    """A place at the table. A TV's has no user: its browser session holds it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=NAME_LENGTH)
    real_dice = models.BooleanField(default=False)  # what the last roll was made with
    # One GM's seat cannot be removed, demoted or claimed, so a campaign is never without a GM.
    is_founder = models.BooleanField(default=False)

    is_beside_undo = True
    previewed = False  # a GM is looking through it

    class Meta:
        db_table = "campaigns_seat"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "user"],
                condition=models.Q(deleted_at=None),
                name="one_seat_per_user",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def has_password(self) -> bool:
        """Whether its holder can sign in on another device."""
        return bool(self.user and self.user.password and not self.user.is_guest)

    def why_not_restore(self) -> str:
        screens = Seat.objects.filter(campaign=self.campaign_id, role=Role.SCREEN)
        if self.role == Role.SCREEN and screens.filter(name=self.name).exists():
            return f"{self} has been paired again since."
        held = Seat.objects.filter(campaign=self.campaign_id, user=self.user_id or 0)
        if other := held.exclude(pk=self.pk).first():
            return f"{self} has since joined as {other}. Remove that seat first."
        return ""

    @classmethod
    def reachable(cls) -> models.QuerySet["Seat"]:
        """Those whose campaign is whole, though it may be put away."""
        return cls.objects.filter(campaign__unfinished_at=None)

    @classmethod
    def people(cls, campaign: Campaign | int) -> models.QuerySet["Seat"]:
        return cls.objects.filter(campaign=campaign).exclude(role=Role.SCREEN)

    @classmethod
    def claimable(cls, campaign: Campaign | int) -> models.QuerySet["Seat"]:
        """Every person's but the founder's, since a co-GM may be a guest too."""
        return cls.people(campaign).filter(is_founder=False)

    @classmethod
    def removed(cls, campaign: Campaign | int) -> models.QuerySet["Seat"]:
        """People's seats, the last to be removed first."""
        gone = cls.everything.filter(campaign=campaign, deleted_at__isnull=False)
        return gone.exclude(role=Role.SCREEN).order_by("-deleted_at", "-pk")


class Picture(models.Model):
    """Kept in the database, so that one file is the whole campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # What a text calls it, as in ![[harbour.png]]. With none, it lasts only while it is used.
    name = models.CharField(max_length=PICTURE_NAME_LENGTH, blank=True)
    added_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    deleted_at = models.DateTimeField(null=True, blank=True)  # it is in the bin
    width = models.PositiveIntegerField(default=0)  # of the largest size, or 0 if not yet measured
    height = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True)  # of the file that it was made from
    small = models.BinaryField(null=True, blank=True)
    jpeg = models.BinaryField()  # the large size
    full = models.BinaryField(null=True, blank=True)  # for a map, if the file was larger still

    class Meta:
        db_table = "campaigns_picture"
        indexes = [  # all that the library lists, without reading past the bytes
            models.Index(
                fields=["campaign", "deleted_at", "name", "added_by", "width", "height", "digest"]
            )
        ]

    def __str__(self) -> str:
        return self.name or f"Picture {self.pk}"


def new_code() -> str:
    """Four characters that survive being read across a room."""
    return "".join(secrets.choice("ACDEFHJKMNPRTWXY3479") for _ in range(4))


class AdmissionRequest(models.Model):
    """Someone waits, with a code on their screen, for the GM to let them in."""

    code = models.CharField(max_length=8, default=new_code)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @classmethod
    def current(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(created_at__gt=timezone.now() - WAIT)

    @property
    def is_current(self) -> bool:
        return self.created_at > timezone.now() - WAIT


class SeatClaim(AdmissionRequest):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        db_table = "campaigns_seatclaim"

    def __str__(self) -> str:
        return f"Claim {self.code}"


class Pairing(AdmissionRequest):
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        db_table = "campaigns_pairing"

    def __str__(self) -> str:
        return f"TV {self.code}"


KEYED = models.Q(key__gt="")


class LogEntry(models.Model):
    """A line of the log. The lines of one action share a revision; the first holds its changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    revision = models.PositiveBigIntegerField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=40)
    data = models.JSONField()
    secret = models.BooleanField(default=False)  # for the GM's eyes only
    key = models.CharField(max_length=22, blank=True)  # of the form, so that it counts only once
    changes = models.JSONField(null=True, blank=True)
    undoable = models.BooleanField(default=False)
    undone = models.PositiveBigIntegerField(null=True, blank=True)  # at this revision
    # It was written before its action changed how someone appears, so it names them as they were.
    before_masks = models.BooleanField(default=False)

    class Meta:
        db_table = "campaigns_entry"
        verbose_name_plural = "log entries"
        indexes = [
            models.Index(fields=["campaign", "revision"]),
            models.Index(fields=["campaign", "kind"]),
            # SQLite prefers a partial index to the foreign key's own only if it is no wider.
            models.Index(
                fields=["campaign"],
                condition=models.Q(changes__isnull=False),
                name="changing_entries",
            ),
            models.Index(fields=["campaign", "key"], condition=KEYED, name="keyed_entries"),
        ]

    def __str__(self) -> str:
        return self.kind
