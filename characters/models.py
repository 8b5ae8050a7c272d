from datetime import timedelta
from typing import Any, Protocol, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH
from campaigns import games
from campaigns.database.fields import GameStateField, StateField, state_field
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, ErasableModel, Picture, Seat, SoftDeleteModel
from rules.sixten.advancement import Purchase
from rules.sixten.sheet import Sheet as SixTenSheet
from rules.state import LabelledEnum
from rules.step.advancement import Advance
from rules.step.sheet import StepSheet

LOAN_LENGTH = timedelta(hours=12)
MAX_NOTES = 100_000
WANTS_LENGTH = 200


class CharacterSheet(Protocol):
    """What shared code may ask of a sheet in any game."""

    @property
    def is_gmc(self) -> bool: ...

    @property
    def fate(self) -> LabelledEnum | None:
        """Dead or retired, if either."""

    def but(self, **changes: Any) -> Self: ...


def sheet_field(by_key: bool) -> "models.Field[CharacterSheet, CharacterSheet]":
    return GameStateField(lambda game: game.sheets.sheet_type, by_key)


class Character(ErasableModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gmc = models.BooleanField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    lent_to = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    lent_until = models.DateTimeField(null=True, blank=True)
    met = models.BooleanField(default=False)  # until then, even a GMC's name is secret
    alias = models.CharField(max_length=NAME_LENGTH, blank=True)  # what a disguised GMC goes by
    is_extra = models.BooleanField(default=False)  # belongs to one scene, not to the roster
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    emblem = models.CharField(max_length=40, blank=True)  # with none, the name picks one
    role = models.CharField(max_length=NAME_LENGTH, blank=True)  # such as "Toll collector"
    wants = models.CharField(max_length=WANTS_LENGTH, blank=True)  # for the GM only
    sheet = sheet_field(by_key=True)
    draws = models.PositiveIntegerField(default=0)  # how many `RolledDice` have been used

    outside_undo = frozenset({"seat", "lent_to", "lent_until"})

    class Meta:
        db_table = "characters_character"
        ordering = ["is_gmc", "pk"]  # cast order
        indexes = [models.Index(fields=["campaign"], condition=models.Q(is_gmc=False), name="pcs")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.pk])

    @classmethod
    def party(cls, campaign: Campaign | int) -> list["Character"]:
        """The PCs who are neither dead nor retired."""
        pcs = cls.pcs(campaign if isinstance(campaign, int) else campaign.pk)
        return [pc for pc in pcs if not pc.sheet.fate]

    @staticmethod
    @prepared
    def pcs(campaign_id: int) -> models.QuerySet["Character"]:
        pcs = Character.objects.filter(campaign=campaign_id, is_gmc=False)
        return pcs.select_related("seat", "lent_to")

    @property
    def sixten(self) -> SixTenSheet:
        """The sheet, for code that only a campaign of that game can reach."""
        assert isinstance(self.sheet, SixTenSheet)
        return self.sheet

    @property
    def step(self) -> StepSheet:
        assert isinstance(self.sheet, StepSheet)
        return self.sheet

    @property
    def is_lent(self) -> bool:
        return self.lent_until is not None and self.lent_until > timezone.now()

    @property
    def owner(self) -> Seat | None:
        return self.seat if self.seat and not self.seat.deleted_at else None

    @property
    def borrower(self) -> Seat | None:
        if self.is_lent and self.lent_to and not self.lent_to.deleted_at:
            return self.lent_to
        return None

    @property
    def player(self) -> Seat | None:
        return self.borrower or self.owner

    def is_held_by(self, seat: Seat) -> bool:
        return seat.pk == self.seat_id or (self.is_lent and seat.pk == self.lent_to_id)

    def is_tally(self, path: tuple[str, ...]) -> bool:
        return path[0] == "sheet" and games.of(self.campaign).sheets.is_tally(path[1:])


class RolledDice(models.Model):
    """The faces of one of a character's `draws`. Undo winds that count back, but never these."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    faces = state_field(dict[int, tuple[int, ...]])  # by the die's sides

    class Meta:
        db_table = "characters_draw"
        constraints = [models.UniqueConstraint(fields=["character", "number"], name="one_draw")]

    def __str__(self) -> str:
        return str(self.faces)


class LedgerLine(SoftDeleteModel):
    """XP gained, or spent on a System 6-10 `purchase` or a Step `advance`."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    xp = models.IntegerField()
    reason = models.CharField(max_length=NAME_LENGTH, blank=True)
    purchase: "models.Field[Purchase | None, Purchase | None]" = StateField(
        Purchase, by_key=False, null=True, blank=True
    )
    advance: "models.Field[Advance | None, Advance | None]" = StateField(
        Advance, by_key=False, null=True, blank=True
    )
    taken_back = models.BooleanField(default=False)

    campaign_lookup = "character__campaign"

    class Meta:
        db_table = "characters_ledgerline"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.purchase or self.advance or self.reason or "Awarded")


class SheetNote(models.Model):
    """What one seat has written on a sheet, for nobody else's eyes."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        db_table = "characters_jotting"
        constraints = [models.UniqueConstraint(fields=["character", "seat"], name="one_jotting")]

    def __str__(self) -> str:
        return f"Notes on {self.character}"

    @classmethod
    def text_of(cls, character: Character, seat: Seat) -> str:
        if seat.previewed:
            return ""
        note = cls.objects.filter(character=character, seat=seat).first()
        return note.text if note else ""


class CharacterDraft(models.Model):
    """The form of a PC that a seat is still making, as it was last filled in."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    form = models.JSONField()

    class Meta:
        db_table = "characters_halfmade"

    def __str__(self) -> str:
        return f"The half-made PC of {self.seat}"
