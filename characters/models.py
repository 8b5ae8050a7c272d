from django.db import models
from django.urls import reverse

from accounts.models import NAME_LENGTH
from campaigns.fields import StateField
from campaigns.models import Campaign, Row, Seat
from rules.sixten.sheet import Sheet


class Character(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gmc = models.BooleanField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    met = models.BooleanField(default=False)  # a GMC's very name is secret until she appears
    sheet: "models.Field[Sheet, Sheet]" = StateField(Sheet, by_key=True)

    outside_undo = frozenset({"seat"})

    class Meta:
        ordering = ["is_gmc", "pk"]  # cast order

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.pk])

    @property
    def player(self) -> Seat | None:
        return self.seat if self.seat and not self.seat.deleted_at else None

    def is_tally(self, path: tuple[str, ...]) -> bool:
        return path[:2] == ("sheet", "thresholds") and path[-1] == "now"
