from django.db import models
from django.urls import reverse

from accounts.models import NAME_LENGTH
from campaigns.database.fields import GameStateField, state_field
from campaigns.models import Campaign, Picture, SoftDeleteModel
from characters.models import Character
from loot.game import goods_type_of
from loot.ties import Tie
from notes.models import Note
from rules.loot import Goods
from scenes.models import Scene

AMOUNT_LENGTH = 40

Home = Scene | Note  # where loot is to be found


def goods_field() -> "models.Field[Goods, Goods]":
    return GameStateField(goods_type_of, by_key=False)


class Loot(SoftDeleteModel):
    """Something to be found in a scene or at a place.

    Once given, it stays as the text and the picture of what was given, even with no home.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # with none, it has its goods'
    text = models.TextField(blank=True)
    ties = state_field(tuple[Tie, ...], default=tuple, blank=True)  # of the links in that text
    note = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    goods = goods_field()
    amount = models.CharField(max_length=AMOUNT_LENGTH, default="1")  # a number, or dice
    rolled = models.PositiveIntegerField(null=True, blank=True)  # what those dice came to
    given = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "loot_loot"
        ordering = ["pk"]
        verbose_name = "loot"

    def __str__(self) -> str:
        return self.name or "Loot"

    def get_absolute_url(self) -> str:
        return reverse("loot", args=[self.campaign_id, self.pk])

    @property
    def total(self) -> int | None:
        """None while its dice are still to be rolled."""
        return int(self.amount) if self.amount.isdecimal() else self.rolled

    @property
    def left(self) -> int | None:
        return None if self.total is None else max(0, self.total - self.given)

    @property
    def is_described(self) -> bool:
        return bool(self.text or self.note_id or self.picture_id)


class Holding(SoftDeleteModel):
    """Some goods in the party stash or, with a `character`, a label on some of a sheet's.

    A sheet alone says what its PC has. A label only tells which loot those things were, and lapses
    when they leave the sheet by any way. So a sheet holds no id, and its file needs none.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="+"
    )
    loot = models.ForeignKey(Loot, models.SET_NULL, null=True, blank=True, related_name="+")
    goods = goods_field()
    number = models.PositiveIntegerField()  # an emptied row stays, so that Undo can tell

    class Meta:
        db_table = "loot_holding"
        ordering = ["pk"]
        verbose_name = "thing"

    def __str__(self) -> str:
        return f"{self.number} of {self.loot or 'something'}"


class Arrival(SoftDeleteModel):
    """Something that a PC has been handed, of which the player is told until it is `seen`.

    With a `holding` in the stash, it is the party that has been handed it.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    giver = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    holding = models.ForeignKey(Holding, models.SET_NULL, null=True, blank=True, related_name="+")
    what = models.TextField()
    seen = models.BooleanField(default=False)

    campaign_lookup = "character__campaign"
    outside_undo = frozenset({"seen"})

    class Meta:
        db_table = "loot_arrival"
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["character"], condition=models.Q(seen=False), name="unseen_loot")
        ]

    def __str__(self) -> str:
        return f"{self.character} gets {self.what}"

    @property
    def is_for_stash(self) -> bool:
        return self.holding is not None and self.holding.character_id is None
