from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH
from campaigns.database.fields import StateField, state_field
from campaigns.models import Backdrop, Campaign, Picture, Seat, SoftDeleteModel
from notes.stored import Property, Steps

MAX_TEXT = 100_000
IN_HISTORY = ("title", "text", "tags", "aliases", "properties", "subtitle", "icon", "dated")


class Audience(models.TextChoices):
    PRIVATE = "private", "Only me"
    GM = "gm", "GM only"
    CHOSEN = "chosen", "Chosen players"
    EVERYONE = "everyone"


class Part(models.TextChoices):
    NOTES = "notes", "GM’s notes"
    ALOUD = "aloud", "Read aloud"
    PUBLIC = "public", "What the table knows"


class PageKind(models.TextChoices):
    """What a note is, in the world."""

    NOTE = "note"
    PLACE = "place"
    FACTION = "faction"
    PERSON = "person"  # someone who has no sheet
    THREAD = "thread"
    HANDOUT = "handout"
    ITEM = "item"
    EVENT = "event"
    TABLE = "table", "Random table"


class ThreadStatus(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    FAILED = "failed"


class Note(SoftDeleteModel):
    """Any long text. One with a `subject` is the GM's about a scene or a character, and untitled.

    Notes are outside undo: `version` guards them, their history, and the bin.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.GM)
    readers = models.ManyToManyField(Seat, blank=True, related_name="+")
    kind = models.CharField(max_length=20, blank=True)
    subject = models.PositiveBigIntegerField(null=True, blank=True)
    part = models.CharField(max_length=10, choices=Part, blank=True)
    version = models.PositiveIntegerField(default=0)
    edited_at = models.DateTimeField(default=timezone.now)
    public_edited_at = models.DateTimeField(default=timezone.now)  # a change to a secret leaves it
    edited_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    page_kind = models.CharField(max_length=10, choices=PageKind, default=PageKind.NOTE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    subtitle = models.CharField(max_length=NAME_LENGTH, blank=True)  # such as "Market town"
    icon = models.CharField(max_length=30, blank=True)  # with none, it has its kind's
    emblem = models.CharField(max_length=40, blank=True)  # a person's. With none, the title picks
    cover = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    backdrop = models.CharField(max_length=10, choices=Backdrop, blank=True)
    map = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    aliases = state_field(tuple[str, ...], default=tuple, blank=True)  # for those who may edit it
    properties = state_field(tuple[Property, ...], default=tuple, blank=True)
    status = models.CharField(max_length=10, choices=ThreadStatus, default=ThreadStatus.OPEN)
    dated = models.BigIntegerField(null=True, blank=True)  # as the campaign's clock counts
    # Derived from the text on each save. Only `folded_secrets` holds anything of a secret passage.
    gist = models.CharField(max_length=200, blank=True)
    folded = models.TextField(blank=True)
    folded_secrets = models.TextField(blank=True)
    text_tags = models.JSONField(default=list, blank=True)  # its #tags
    steps: "models.Field[Steps | None, Steps | None]" = StateField(  # of its task list, if any
        Steps, by_key=False, null=True, blank=True
    )

    is_beside_undo = True

    class Meta:
        db_table = "notes_note"
        constraints = [
            models.UniqueConstraint(fields=["kind", "subject", "part"], name="one_text_per_part")
        ]
        indexes = [  # all that a link or the tree needs, without reading past the text
            models.Index(
                fields=[
                    *("campaign", "subject", "deleted_at", "audience", "author", "title"),
                    *("parent", "page_kind", "icon", "status", "dated"),
                    *("edited_at", "public_edited_at"),
                ]
            ),
            models.Index(fields=["campaign", "page_kind"]),
        ]

    def __str__(self) -> str:
        return self.title or self.get_part_display()

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign_id, self.pk])

    @property
    def is_gms(self) -> bool:
        """Any of the GMs may change it, and only it can hold secret passages."""
        return self.author_id is None

    @property
    def is_shared(self) -> bool:
        return self.audience not in ((Audience.GM,) if self.is_gms else (Audience.PRIVATE,))


class NoteVersion(models.Model):
    """A note as it was until someone saved over it."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()  # the note's `version` at the time
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    aliases = state_field(tuple[str, ...], default=tuple, blank=True)
    properties = state_field(tuple[Property, ...], default=tuple, blank=True)
    subtitle = models.CharField(max_length=NAME_LENGTH, blank=True)
    icon = models.CharField(max_length=30, blank=True)
    dated = models.BigIntegerField(null=True, blank=True)
    edited_at = models.DateTimeField()
    edited_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    for_author = models.BooleanField(default=False)  # from before the note got its readers

    class Meta:
        db_table = "notes_noteversion"
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @classmethod
    def of(cls, note: Note) -> "NoteVersion":
        """The note as it is, unsaved."""
        return cls(
            note=note,
            number=note.version,
            edited_at=note.edited_at,
            edited_by_id=note.edited_by_id,
            **{name: getattr(note, name) for name in IN_HISTORY},
        )


class Link(models.Model):
    """A [[name]] in a note. Once it has a target, it keeps it through any rename."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="links")
    name = models.TextField()  # folded
    spelling = models.TextField(blank=True)  # as it was typed
    kind = models.CharField(max_length=20, blank=True)
    target = models.PositiveBigIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=False)  # it stands only in secret passages
    past = models.BooleanField(default=False)  # it stands only in earlier versions

    class Meta:
        db_table = "notes_link"
        indexes = [models.Index(fields=["kind", "target"]), models.Index(fields=["name"])]

    def __str__(self) -> str:
        return self.name


class MilestoneKind(models.TextChoices):
    SHARED = "shared"  # with everyone
    SHOWN = "shown"  # to everyone
    STEP = "step"  # of a thread, is done
    CLOSED = "closed"  # a thread is done, or has failed


class Milestone(models.Model):
    """Something that happened to a page in sight of the whole table. It may not hold any longer."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    revision = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=10, choices=MilestoneKind)
    words = models.CharField(max_length=200, blank=True)  # of the step

    class Meta:
        db_table = "notes_milestone"
        indexes = [models.Index(fields=["campaign", "revision"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.note}"
