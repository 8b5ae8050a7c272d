from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse

from accounts.models import NAME_LENGTH
from campaigns.database.fields import GameStateField
from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import UNSEEN
from campaigns.models import Backdrop, Campaign, ErasableModel, Picture, SoftDeleteModel
from characters.models import Character
from notes.models import Note
from rules.sides import Side
from rules.sixten.scene import Plan, Visit
from rules.state import State
from scenes.plans import AppearancePlan

MAX_CAST = 60
TEASER_LENGTH = 300
USUAL_HOURS = 3
MAX_HOURS = 24
MASKED = models.Q(hidden=True) | models.Q(alias__gt="")


class Status(models.TextChoices):
    PLANNED = "planned"
    OPEN = "open", "Now playing"
    PLAYED = "played"
    SKIPPED = "skipped"


class SceneKind(models.TextChoices):
    TALK = "talk"
    EXPLORE = "explore"
    ARGUMENT = "argument"
    FIGHT = "fight"
    CHASE = "chase"


def validate_game_date(moment: datetime) -> None:
    """For an archive. Near either end of the calendar, a change of zone would overflow."""
    if moment.tzinfo is None or not 2000 <= moment.year <= 3000:
        raise ValidationError("A game’s date needs a time zone, and a year from 2000 to 3000.")


class GameSession(SoftDeleteModel):
    """An evening of play. `started` and `ended` are revisions of the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    started = models.PositiveBigIntegerField(null=True, blank=True)
    ended = models.PositiveBigIntegerField(null=True, blank=True)
    # It has started only to carry the scenes that were left open, and nobody is playing it yet.
    is_waiting = models.BooleanField(default=False)
    recap = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    # When it is to be played. The whole table knows these, unlike the title.
    starts_at = models.DateTimeField(null=True, blank=True, validators=[validate_game_date])
    time_zone = models.CharField(max_length=64, blank=True)  # that the GM gave the time in
    hours = models.PositiveSmallIntegerField(
        default=USUAL_HOURS, validators=[MaxValueValidator(MAX_HOURS)]
    )
    teaser = models.CharField(max_length=TEASER_LENGTH, blank=True)
    date_changes = models.PositiveIntegerField(default=0)  # by which a calendar knows the newer

    # A second ending must know the first one's draft, and a calendar takes no older count.
    outside_undo = frozenset({"recap_id", "date_changes"})

    class Meta:
        db_table = "scenes_gamesession"
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name}: {self.title}" if self.title else self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('scenes', args=[self.campaign_id])}?session={self.pk}"

    @property
    def name(self) -> str:
        """All that the table knows it by."""
        return self.name_of(self.number)

    @property
    def ends_at(self) -> datetime:
        assert self.starts_at
        return self.starts_at + timedelta(hours=self.hours)

    @property
    def is_under_way(self) -> bool:
        return bool(self.started and not (self.ended or self.is_waiting))

    @staticmethod
    def name_of(number: int) -> str:
        return f"Game session {number}"

    @classmethod
    def running(cls, campaign: Campaign) -> "GameSession | None":
        return cls.objects.filter(campaign=campaign, started__isnull=False, ended=None).first()

    @classmethod
    def current(cls, campaign: Campaign) -> "GameSession | None":
        """The one that is running, or else the next."""
        return next(iter(_first_unended(campaign.pk)), None)

    @classmethod
    def under_way(cls, campaign: Campaign) -> "GameSession | None":
        session = cls.current(campaign)
        return session if session and session.is_under_way else None


@prepared
def _first_unended(campaign_id: int) -> models.QuerySet[GameSession]:
    unended = GameSession.objects.filter(campaign=campaign_id, ended=None)
    return unended.order_by(models.F("started").asc(nulls_last=True), "pk")[:1]


class Absence(SoftDeleteModel):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    campaign_lookup = "session__campaign"

    class Meta:
        db_table = "scenes_absence"

    def __str__(self) -> str:
        return f"{self.character} misses {self.session}"

    @classmethod
    def current(
        cls, campaign: Campaign, starting: GameSession | None = None
    ) -> models.QuerySet["Absence"]:
        """With those of a later game session that is `starting` ahead of its turn."""
        sessions = {GameSession.current(campaign), starting} - {None}
        return cls.objects.filter(session__in=sessions)


class Scene(ErasableModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    title = models.CharField(max_length=NAME_LENGTH)
    # The one of its illustrations that the table sees while it is open.
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=SceneKind, blank=True)
    place = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    backdrop = models.CharField(max_length=10, choices=Backdrop, blank=True)
    dated = models.PositiveBigIntegerField(null=True, blank=True)  # as the campaign's clock counts
    position = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    # Revisions of the campaign: when it started and ended, and when the GM last turned to it.
    started = models.PositiveBigIntegerField(null=True, blank=True)
    ended = models.PositiveBigIntegerField(null=True, blank=True)
    watched = models.PositiveBigIntegerField(default=0)

    outside_undo = frozenset({"watched"})

    class Meta:
        db_table = "scenes_scene"
        ordering = [models.F("started").asc(nulls_last=True), "session_id", "position", "pk"]
        indexes = [models.Index(fields=["campaign", "status"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign_id, self.pk])

    @property
    def picture_url(self) -> str:
        if not self.picture_id:
            return ""
        return reverse("scene_picture", args=[self.campaign_id, self.pk, self.picture_id])

    @property
    def is_planned(self) -> bool:
        return self.status == Status.PLANNED

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    def is_carried_into(self, session: GameSession) -> bool:
        """It was still open when an earlier game session ended."""
        if not (self.started and session.started) or self.started >= session.started:
            return False
        return self.ended is None or self.ended >= session.started

    def is_part_of(self, session: GameSession) -> bool:
        return self.session_id == session.pk or self.is_carried_into(session)

    @classmethod
    def of(cls, session: GameSession) -> list["Scene"]:
        return list(cls.within(session))

    @classmethod
    def within(cls, session: GameSession) -> models.QuerySet["Scene"]:
        """Its own, and those carried into it."""
        return _within(session.campaign_id, session.pk, session.started or 0)

    @staticmethod
    def ids_within(session: GameSession) -> list[int]:
        return _ids_within(session.campaign_id, session.pk, session.started or 0)

    @staticmethod
    def numbers(campaign_id: int) -> dict[int, int]:
        """Each scene's place in the order of play, by its id."""
        in_order = Scene.objects.filter(campaign=campaign_id).values_list("pk", flat=True)
        return {pk: number for number, pk in enumerate(in_order, 1)}


def _within(campaign_id: int, session_id: int, since: int) -> models.QuerySet[Scene]:
    unended = models.Q(ended=None) | models.Q(ended__gte=since)
    near = models.Q(session=session_id) | unended & models.Q(started__lt=since)
    return Scene.objects.filter(near, campaign=campaign_id)


@prepared
def _ids_within(campaign_id: int, session_id: int, since: int) -> models.QuerySet[Scene, int]:
    return _within(campaign_id, session_id, since).values_list("pk", flat=True)


class Illustration(ErasableModel):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")

    campaign_lookup = "scene__campaign"

    class Meta:
        db_table = "scenes_illustration"
        ordering = ["pk"]
        verbose_name = "picture"

    def __str__(self) -> str:
        return f"A picture of “{self.scene}”"

    @property
    def url(self) -> str:
        return reverse(
            "scene_picture", args=[self.scene.campaign_id, self.scene_id, self.picture_id]
        )


class SceneTie(SoftDeleteModel):
    """A thread that a scene bears on, or a handout that is prepared for it."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    note = models.ForeignKey(Note, models.CASCADE, related_name="+")

    campaign_lookup = "scene__campaign"

    class Meta:
        db_table = "scenes_scenetie"
        verbose_name = "tie"

    def __str__(self) -> str:
        return f"“{self.note}” in “{self.scene}”"


class Appearance(SoftDeleteModel):
    """A character in a scene. Once the character has entered, it is kept even after leaving."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    entered = models.PositiveBigIntegerField(null=True, blank=True)  # at this revision
    present = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # from the table
    onlooker = models.BooleanField(default=False)  # a GMC who stays out of its encounters
    alias = models.CharField(max_length=NAME_LENGTH, blank=True)
    alias_is_own = models.BooleanField(default=False)  # the GM typed or cleared it for this scene
    plan: "models.Field[AppearancePlan, AppearancePlan]" = GameStateField(
        lambda game: game.scenes.plan_type, by_key=True
    )
    visit: "models.Field[State, State]" = GameStateField(  # what lapses when the scene ends
        lambda game: game.scenes.visit_type, by_key=True
    )

    campaign_lookup = "scene__campaign"

    # Played scenes as each was entered, then the rest as planned.
    ORDER_OF_PLAY = (
        models.F("entered").asc(nulls_last=True),
        "scene__session_id",
        "scene__position",
        "scene_id",
        "character_id",
    )

    class Meta:
        db_table = "scenes_appearance"
        ordering = ["character__is_gmc", "character_id", "pk"]  # cast order
        constraints = [
            models.UniqueConstraint(fields=["scene", "character"], name="one_appearance_per_scene")
        ]
        indexes = [
            models.Index(fields=["character", "entered"]),
            models.Index(fields=["character"], condition=models.Q(present=True), name="on_stage"),
            models.Index(fields=["scene"], condition=models.Q(present=True), name="stage_casts"),
        ]

    def __str__(self) -> str:
        return f"{self.character} in “{self.scene}”"

    @property
    def sixten_plan(self) -> Plan:
        """For code that only a campaign of that game can reach."""
        assert isinstance(self.plan, Plan)
        return self.plan

    @property
    def sixten_visit(self) -> Visit:
        assert isinstance(self.visit, Visit)
        return self.visit

    @property
    def side(self) -> Side:
        return self.plan.side or Side.usual(self.character)

    @property
    def is_masked(self) -> bool:
        return self.hidden or bool(self.alias)

    @property
    def known_as(self) -> str:
        return UNSEEN if self.hidden else self.alias or self.character.name

    @property
    def is_void(self) -> bool:
        """The character has died or retired since being cast, but may yet be brought back."""
        return not self.entered and self.character.sheet.fate is not None

    @classmethod
    def counting(cls) -> models.QuerySet["Appearance"]:
        """Not of a scene that is deleted or skipped, or of a deleted character."""
        rows = cls.objects.filter(scene__deleted_at=None, character__deleted_at=None)
        return rows.exclude(scene__status=Status.SKIPPED).select_related("character")

    @classmethod
    def of(cls, campaign: Campaign) -> models.QuerySet["Appearance"]:
        return cls.counting().filter(scene__campaign=campaign)

    @staticmethod
    @prepared
    def cast_of(scene_id: int) -> models.QuerySet["Appearance"]:
        """With their characters, and the seats of those."""
        rows = Appearance.objects.filter(scene=scene_id)
        return rows.select_related("character__seat", "character__lent_to")

    @classmethod
    def in_order(cls, campaign: Campaign, of: Any = None) -> models.QuerySet["Appearance"]:
        """`of` narrows it to some characters, which saves a search of the campaign's scenes."""
        rows = cls.of(campaign) if of is None else cls.counting().filter(character__in=of)
        return rows.select_related(None).order_by(*cls.ORDER_OF_PLAY)

    @staticmethod
    def with_characters(rows: Iterable["Appearance"]) -> list["Appearance"]:
        """Reads each character once. `prefetch_related` fails on SQLite at 1,000 of them."""
        found = list(rows)
        wanted = Character.everything.filter(pk__in={each.character_id for each in found})
        characters = {each.pk: each for each in wanted.order_by()}
        for each in found:
            each.character = characters[each.character_id]
        return found


class MaskPeriod(SoftDeleteModel):
    """From one revision until another, a GMC was hidden from the table or under an alias."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    start = models.PositiveBigIntegerField()
    end = models.PositiveBigIntegerField(null=True, blank=True)
    alias = models.CharField(max_length=NAME_LENGTH, blank=True)
    hidden = models.BooleanField(default=False)

    outside_undo = frozenset({"end"})

    class Meta:
        db_table = "scenes_maskperiod"
        ordering = ["pk"]  # where two overlap, the first counts

    def __str__(self) -> str:
        return f"A mask of {self.character}"

    def describes(self, appearance: Appearance) -> bool:
        is_alike = self.alias == appearance.alias and self.hidden == appearance.hidden
        return is_alike and self.scene_id == appearance.scene_id
