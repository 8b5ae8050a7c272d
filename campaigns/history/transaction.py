"""The one way to write to a campaign."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from campaigns import extensions, randomness
from campaigns.database import bulk, writes
from campaigns.database.fields import to_json
from campaigns.database.prepared import prepared
from campaigns.errors import Repeated, Stale
from campaigns.history.changes import Change, Changes, RowRef, read
from campaigns.history.events import LogEvent
from campaigns.live import pg_notify
from campaigns.models import KEYED, Campaign, LogEntry, Role, Seat, SoftDeleteModel

UNDO_DEPTH = 200  # of the GMs' actions, with all that the players did in between

R = TypeVar("R", bound=SoftDeleteModel)


class CampaignTransaction:
    """Saves rows, noting for undo what it changed. Load a row inside it before changing that."""

    def __init__(self, campaign: Campaign, seat: Seat | None) -> None:
        self.campaign = campaign
        self.seat = seat
        self.dice = randomness.dice
        self.changes = Changes()
        self.entries: list[LogEntry] = []
        self.undoable = True

    def fresh(self, row: R) -> R:
        found: list[R] = _row(type(row), row.pk)
        if not found:
            raise Stale(f"That {row._meta.verbose_name} is no longer there.")
        return found[0]

    def create(self, row: R) -> R:
        row.save(force_insert=True)
        self.changes.made.append(RowRef.to(row))
        self.changes.note_needs(row)
        return row

    def create_many(
        self, like: SoftDeleteModel, names: Sequence[str], rows: Sequence[bulk.Values]
    ) -> list[int]:
        """As `bulk.insert` takes them. Gives their ids."""
        model = type(like)
        ours = model.everything.filter(**{model.campaign_lookup: self.campaign})
        ids = bulk.insert_for_ids(like, names, rows, among=ours)
        label = model.stored_label()
        self.changes.made += [RowRef(label, pk) for pk in ids]
        self.changes.note_needs(like)
        return ids

    def create_for_each(self, row: SoftDeleteModel, name: str, parents: QuerySet[Any]) -> None:
        """A copy of the row for each parent, which its field `name` points to."""
        parent_ids = list(parents.order_by("pk").values_list("pk", flat=True))
        self.create_many(row, [name], [(pk,) for pk in parent_ids])
        self.changes.needs |= {RowRef(parents.model.stored_label(), pk) for pk in parent_ids}

    def update(self, row: SoftDeleteModel, **values: Any) -> None:
        changed = [name for name, value in values.items() if getattr(row, name) != value]
        for name in changed:
            if name not in row.outside_undo:
                self.changes.note(row, name, getattr(row, name), values[name])
            setattr(row, name, values[name])
        if changed:
            row.save(update_fields=changed)

    def rely_on(self, row: SoftDeleteModel, *path: str) -> None:
        """While this action stands, the one that set this value cannot be undone."""
        value = read(row, path)
        self.changes.relied_on.append(Change(RowRef.to(row), path, value, value))

    def delete(self, row: SoftDeleteModel) -> None:
        self.update(row, deleted_at=timezone.now())

    def restore(self, row: R) -> R:
        found = type(row).everything.get(pk=row.pk)
        if not found.deleted_at:
            raise Stale(f"That {row._meta.verbose_name} is back already.")
        self.update(found, deleted_at=None)
        return found

    def remember_dice(self, real: bool) -> None:
        if self.seat and self.seat.real_dice != real:
            Seat.objects.filter(pk=self.seat.pk).update(real_dice=real)
            self.seat.real_dice = real

    def check(self) -> None:
        for check in extensions.checks:
            check(self)

    def log(self, event: LogEvent, secret: bool = False, headline: bool = False) -> None:
        """The first line names the action for Undo; a `headline` goes before those so far."""
        entry = LogEntry(
            campaign=self.campaign,
            revision=self.campaign.revision,
            seat=self.seat,
            kind=event.kind,
            data=to_json(event),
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
            first.changes = to_json(self.changes)
            first.undoable = self.undoable
        LogEntry.objects.bulk_create(self.entries)
        if self.seat and self.seat.is_gm:
            self._forget_old_changes()

    def _forget_old_changes(self) -> None:
        """Only the GMs' actions count, so that no amount of rolling pushes one of them out."""
        if expired := _changed_by_gms(self.campaign.pk)[UNDO_DEPTH:]:
            old = self.campaign.entries.filter(changes__isnull=False, pk__lte=expired[0])
            old.update(changes=None, undoable=False)


@prepared
def _row(model: type[R], pk: int) -> QuerySet[R]:
    return model.objects.filter(pk=pk)


@prepared
def _changed_by_gms(campaign_id: int) -> QuerySet[LogEntry, int]:
    kept = LogEntry.objects.filter(campaign=campaign_id, changes__isnull=False)
    return kept.filter(seat__role=Role.GM).order_by("-pk").values_list("pk", flat=True)


@prepared
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@prepared
def _holder(seat_id: int) -> QuerySet[Seat, tuple[int | None, str]]:
    return Seat.objects.filter(pk=seat_id).values_list("user", "role")


@contextmanager
def write(actor: Seat | Campaign, key: str = "") -> Iterator[CampaignTransaction]:
    """Lock the campaign; on success, write the log and tell every open page.

    `actor` is the campaign itself for someone who has no seat yet. An action that carries the
    `key` of an earlier one is refused.
    """
    seat, campaign_id = (actor, actor.campaign_id) if isinstance(actor, Seat) else (None, actor.pk)
    with writes.gathered() as written, atomic():
        campaign = next(iter(_locked(campaign_id)), None)
        if campaign is None or (seat and _holder(seat.pk) != [(seat.user_id, seat.role)]):
            raise PermissionDenied("You no longer have this seat.")
        if key and campaign.entries.filter(KEYED, key=key).exists():
            raise Repeated("That was saved already.")
        campaign.revision += 1
        transaction = CampaignTransaction(campaign, seat)
        yield transaction
        transaction.write_log(key)
        campaign.save(update_fields=["revision"])
        pg_notify.announce(campaign_id, campaign.revision, written)
