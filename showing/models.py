"""What the table has seen cannot be unseen, so these rows are outside undo, as notes are."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import models
from django.utils.crypto import salted_hmac

from accounts.models import NAME_LENGTH
from campaigns.models import Campaign, Picture, Seat
from characters.models import Character
from encounters.models import Encounter
from maps.models import SPAN
from notes.models import Note
from scenes.models import Scene


class Sort(models.TextChoices):
    NOTE = "note"
    MAP = "map"
    PICTURE = "picture"
    PERSON = "person"
    FACE = "face"  # someone known only by sight, such as a stranger. It names no character


@dataclass(frozen=True)
class Subject:
    """Something that can be shown."""

    sort: Sort
    note_id: int | None = None
    picture_id: int | None = None
    character_id: int | None = None
    name: str = ""
    emblem: str = field(default="", compare=False)

    @property
    def columns(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def lookup(self) -> dict[str, Any]:
        return {name: value for name, value in self.columns.items() if name != "emblem"}

    @property
    def key(self) -> str:
        """What pages know it by. Gaps between rows' ids would count what others were shown."""
        parts = [str(each) for each in self.lookup.values()]
        return salted_hmac("shown", "|".join(parts), algorithm="sha256").hexdigest()[:12]


class SubjectRow(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    sort = models.CharField(max_length=10, choices=Sort)
    note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, blank=True, related_name="+")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # of a face, as it was shown
    emblem = models.CharField(max_length=40, blank=True)

    class Meta:
        abstract = True

    @property
    def subject(self) -> Subject:
        ids = (self.note_id, self.picture_id, self.character_id)
        return Subject(Sort(self.sort), *ids, self.name, self.emblem)


class Progress(models.TextChoices):
    SHARED = "shared"  # a page that was shared and not shown. Its row goes once it is read
    ARRIVING = "arriving"  # it is a popup
    UNREAD = "unread"
    READ = "read"


class Receipt(SubjectRow):
    """Something that has reached one player."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    progress = models.CharField(max_length=10, choices=Progress)

    class Meta:
        db_table = "showing_receipt"
        indexes = [models.Index(fields=["seat", "progress"])]

    def __str__(self) -> str:
        return f"A {self.sort} for {self.seat}"


class Slide(SubjectRow):
    """Something that is on the shared screen, or has been."""

    is_on = models.BooleanField(default=True)
    page = models.PositiveIntegerField(default=1)
    # The campaign's revision and its newest encounter then. A later scene or fight takes its place.
    since = models.PositiveBigIntegerField(default=0)
    after = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="+")
    # The part of a map that the GM has in view, and the last ping, out of SPAN.
    left = models.PositiveIntegerField(default=0)
    top = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=SPAN)
    bottom = models.PositiveIntegerField(default=SPAN)
    ping_x = models.PositiveIntegerField(default=0)
    ping_y = models.PositiveIntegerField(default=0)
    pings = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "showing_slide"
        indexes = [models.Index(fields=["campaign", "is_on"])]

    def __str__(self) -> str:
        return f"A {self.sort} on the TV"


class SentScript(models.Model):
    """The GM has sent a scene's read-aloud text to the phones of those who are in it."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="+")
    started = models.PositiveBigIntegerField()  # the scene's, so that a fresh start holds it back

    class Meta:
        db_table = "showing_sentscript"

    def __str__(self) -> str:
        return f"The read-aloud text of “{self.scene}”"
