from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Seat, SoftDeleteModel

MAX_LENGTH = 1000


class Whisper(SoftDeleteModel):
    """A few words between the GMs and one player. It is outside the log, and so outside Undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    player = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # Among this player's. Pages name it by that, since an id would tell of whispers to others.
    number = models.PositiveIntegerField()
    is_from_player = models.BooleanField(default=False)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    seen = models.BooleanField(default=False)  # it has been on a screen at the other end
    dismissed = models.BooleanField(default=False)

    class Meta:
        db_table = "whispers_whisper"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="whisper_number")]
        indexes = [
            models.Index(
                fields=["campaign"], condition=models.Q(dismissed=False), name="waiting_whispers"
            )
        ]

    def __str__(self) -> str:
        return f"Whisper {self.pk}"

    def is_for(self, seat: Seat) -> bool:
        """What a player says is for every GM."""
        return seat.is_gm if self.is_from_player else seat.pk == self.player_id
