"""The one way to write to a campaign."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random, SystemRandom
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from campaigns.changes import Change, Changes, Ref, read
from campaigns.errors import Repeated, Stale
from campaigns.fields import to_json
from campaigns.live import relay
from campaigns.log import Record
from campaigns.models import Campaign, Entry, Row, Seat

UNDO_DEPTH = 200

R = TypeVar("R", bound=Row)

dice: Random = SystemRandom()

# Higher apps add what must hold whenever rows come back or go away. A check mends or refuses.
checks: list[Callable[["Door"], object]] = []


class Door:
    """Saves rows, noting for undo what it changed. Load what you change after the door opens."""

    def __init__(self, campaign: Campaign, seat: Seat | None) -> None:
        self.campaign, self.seat, self.dice = campaign, seat, dice
        self.changes = Changes()
        self.entries: list[Entry] = []
        self.undoable = True

    def fresh(self, row: R) -> R:
        found = type(row).objects.filter(pk=row.pk).first()
        if found is None:
            raise Stale(f"That {row._meta.verbose_name} is no longer there.")
        return found

    def create(self, row: R) -> R:
        row.save(force_insert=True)
        self.changes.made.append(Ref.to(row))
        self.changes.note_needs(row)
        return row

    def update(self, row: Row, **values: Any) -> None:
        changed = [name for name, value in values.items() if getattr(row, name) != value]
        for name in changed:
            if name not in row.outside_undo:
                self.changes.note(row, name, getattr(row, name), values[name])
            setattr(row, name, values[name])
        row.save(update_fields=changed)

    def rely_on(self, row: Row, *path: str) -> None:
        """While this action stands, the one that set this value cannot be undone."""
        value = read(row, path)
        self.changes.relied_on.append(Change(Ref.to(row), path, value, value))

    def delete(self, row: Row) -> None:
        self.update(row, deleted_at=timezone.now())

    def restore(self, row: R) -> R:
        found = type(row).everything.get(pk=row.pk)
        if not found.deleted_at:
            raise Stale(f"That {row._meta.verbose_name} is back already.")
        self.update(found, deleted_at=None)
        return found

    def remember_dice(self, real: bool) -> None:
        if self.seat:
            Seat.objects.filter(pk=self.seat.pk).update(real_dice=real)

    def check(self) -> None:
        for check in checks:
            check(self)

    def log(self, record: Record, secret: bool = False, headline: bool = False) -> None:
        """The first line names the action for Undo; a `headline` goes before those so far."""
        entry = Entry(
            campaign=self.campaign,
            revision=self.campaign.revision,
            seat=self.seat,
            kind=record.kind,
            data=to_json(record),
            secret=secret,
        )
        self.entries.insert(0 if headline else len(self.entries), entry)

    def write_log(self, key: str) -> None:
        if not self.entries:
            assert not (self.changes and self.undoable), "A change needs a line in the log."
            return
        first = self.entries[0]
        first.key = key
        if self.changes:
            first.changes, first.undoable = to_json(self.changes), self.undoable
        Entry.objects.bulk_create(self.entries)
        kept = self.campaign.entries.filter(changes__isnull=False).order_by("-pk")
        if expired := list(kept.values_list("pk", flat=True)[UNDO_DEPTH:]):
            Entry.objects.filter(pk__in=expired).update(changes=None, undoable=False)


@contextmanager
def write(actor: Seat | Campaign, key: str = "") -> Iterator[Door]:
    """Lock the campaign; on success, write the log and tell every open page.

    `actor` is the campaign itself for someone who has no seat yet. An action that carries the
    `key` of an earlier one is refused.
    """
    seat, campaign_id = (actor, actor.campaign_id) if isinstance(actor, Seat) else (None, actor.pk)
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        if seat and not Seat.objects.filter(pk=seat.pk, user=seat.user_id, role=seat.role).exists():
            raise PermissionDenied("You no longer have this seat.")
        if key and campaign.entries.filter(key=key).exists():
            raise Repeated("That was saved already.")
        campaign.revision += 1
        door = Door(campaign, seat)
        yield door
        door.write_log(key)
        campaign.save(update_fields=["revision"])
        relay.announce(campaign_id)
