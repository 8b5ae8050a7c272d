"""An address is a secret, so these rows are outside undo and the log, and in no archive."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from accounts.models import NAME_LENGTH, new_token
from campaigns.models import Campaign

MAX_WEBHOOKS = 5
ADDRESS_LENGTH = 1000


class Subject(models.TextChoices):
    """What a GM can pick. The values stand in the JSON."""

    ROLL = "roll", "Rolls"
    ROUND = "round", "Each round’s outcome"
    NOTE = "note", "Shared notes"
    RECAP = "recap", "Recaps"
    DATE = "date", "The next date"


TEST = "test"
MANY_NOTES = "notes"


def new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


class Webhook(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    address = models.CharField(max_length=ADDRESS_LENGTH)
    is_discord = models.BooleanField()
    secret = models.CharField(max_length=60, default=new_secret)  # that its JSON is signed with
    subjects = models.JSONField(default=list, blank=True)
    chosen_at = models.JSONField(default=dict, blank=True)  # revisions, of subjects added later
    revision = models.PositiveBigIntegerField()  # as far as which its messages have been collected
    # The next game, as it last heard of it.
    announced_session = models.PositiveBigIntegerField(null=True, blank=True)
    announced_stamp = models.CharField(max_length=16, blank=True)
    announced_end = models.DateTimeField(null=True, blank=True)
    # Nothing is sent before both: the other end is waited for, and a process may be sending.
    held_until = models.DateTimeField(default=timezone.now)
    claimed_until = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=0)  # that have failed in a row
    is_stopped = models.BooleanField(default=False)
    failure = models.CharField(max_length=300, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    delivered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "webhooks_webhook"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or ("Discord" if self.is_discord else self.host)

    @property
    def host(self) -> str:
        """All of the address that a page ever shows. With no path, its first name is the secret."""
        parts = urlsplit(self.address)
        host = parts.hostname or ""
        if parts.path.strip("/") or parts.query or host.count(".") < 2 or host[-1].isdigit():
            return host
        return f"…{host.partition('.')[2]}"

    def wants(self, delivery: "Delivery") -> bool:
        if delivery.subject == TEST:
            return True
        subject = Subject.NOTE if delivery.subject == MANY_NOTES else delivery.subject
        return subject in self.subjects and delivery.revision > self.chosen_at.get(subject, 0)


class Delivery(models.Model):
    """A message that waits. It is worded as it is sent, so what was taken back never goes."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="+")
    key = models.CharField(max_length=22, default=new_token)  # the same at each try
    revision = models.PositiveBigIntegerField()
    subject = models.CharField(max_length=10)
    row = models.PositiveBigIntegerField(default=0)  # a log entry or a note
    parts_sent = models.PositiveSmallIntegerField(default=0)
    parts_digest = models.CharField(max_length=64, blank=True)  # of those, as they were sent
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "webhooks_delivery"
        ordering = ["revision", "pk"]

    def __str__(self) -> str:
        return f"A {self.subject} for {self.webhook}"
