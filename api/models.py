"""These rows are outside undo and the log, and in no archive."""

from hashlib import sha256

from django.db import models
from django.utils import timezone

from accounts.models import NAME_LENGTH, User
from campaigns.models import Seat

MAX_TOKENS = 20  # of one seat


class Reach(models.TextChoices):
    READ = "read", "Read what I can"
    WRITE = "write", "Read and act as me"
    SCREEN = "screen", "Only the shared screen"


def digest_of(secret: str) -> str:
    """A token is long and random, so a quick hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")  # who held the seat then
    name = models.CharField(max_length=NAME_LENGTH)
    reach = models.CharField(max_length=10, choices=Reach)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)
    # Its row stays, so that sending its form again cannot make the same token anew.
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "api_token"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, seat_id: int) -> models.QuerySet["Token"]:
        return cls.objects.filter(seat=seat_id, revoked_at=None)


class KeptAnswer(models.Model):
    """To a request with an `Idempotency-Key`. It has no status while that is under way."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)  # a digest
    request = models.CharField(max_length=64)  # a digest of its role, method, address and body
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    body = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "api_keptanswer"
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_answer_per_key")]

    def __str__(self) -> str:
        return f"An answer to {self.token}"
