from django.db import models

from accounts.models import User, new_token
from campaigns.models import Seat
from scenes.models import GameSession


class Answer(models.TextChoices):
    YES = "yes", "I’m coming"
    MAYBE = "maybe"
    NO = "no", "I can’t"


class Reply(models.Model):
    """Outside undo. It counts only while the game is on the evening that was answered."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5, choices=Answer)
    to_date = models.DateTimeField()  # when the game was to start, as the seat then saw it

    class Meta:
        db_table = "schedule_reply"

    def __str__(self) -> str:
        return f"{self.seat}: {self.answer}"


class Feed(models.Model):
    """A seat's secret address for a calendar. It is in no archive, and ends with the seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    token = models.CharField(max_length=22, unique=True, default=new_token)

    class Meta:
        db_table = "schedule_feed"

    def __str__(self) -> str:
        return f"The calendar of {self.seat}"
