"""Moving, sorting and sharing many pages at once, in a way that can be taken back.

Each change names what its pages held before, and passes over any that no longer hold that. So it
never overwrites what a second GM has done, and its reverse takes it back.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaigns import extensions
from campaigns.database import bulk, steps
from campaigns.history.transaction import write
from campaigns.models import Role, Seat
from notes import access, edit_times, nesting
from notes.models import Audience, Note, PageKind
from notes.nesting import Nesting
from rules.errors import RuleError
from rules.state import State

Reader = Note.readers.through


class Readership(NamedTuple):
    audience: Audience
    readers: tuple[int, ...] = ()  # in order


class _Change(State, frozen=True, tag_field="change"):
    ids: list[int]

    def reverse(self) -> Self:
        return self.but(before=self.after, after=self.before)  # type: ignore[attr-defined]


class Moved(_Change, frozen=True, tag="moved"):
    before: int | None
    after: int | None

    def apply(self, seat: Seat, notes: QuerySet[Note]) -> list[int]:
        ids = _ids(notes.filter(parent=self.before))
        pages = Nesting.of(seat.campaign_id)
        if not ids or (self.after is not None and self.after not in pages.parents):
            return []
        pages.move(ids, self.after)
        Note.objects.filter(pk__in=ids).update(parent=self.after)
        return ids


class Sorted(_Change, frozen=True, tag="sorted"):
    before: PageKind
    after: PageKind

    def apply(self, seat: Seat, notes: QuerySet[Note]) -> list[int]:
        ids = _ids(notes.filter(page_kind=self.before))
        Note.objects.filter(pk__in=ids).update(page_kind=self.after)
        return ids


class Shared(_Change, frozen=True, tag="shared"):
    before: Readership
    after: Readership

    def apply(self, seat: Seat, notes: QuerySet[Note]) -> list[int]:
        now = readerships(notes.filter(author=None))
        ids = [pk for pk, each in now.items() if each == self.before]
        edit_times.before_sharing(Note.objects.filter(pk__in=ids))
        for follow in extensions.before_sharing:
            follow(seat, Note.objects.filter(pk__in=ids), *self.after)
        Note.objects.filter(pk__in=ids).update(audience=self.after.audience)
        Reader.objects.filter(note__in=ids).delete()
        seats = Seat.everything.filter(campaign=seat.campaign_id, pk__in=self.after.readers)
        readers = list(seats.values_list("pk", flat=True))
        bulk.insert(Reader(), ["note", "seat"], [(pk, each) for pk in ids for each in readers])
        return ids


Change = Moved | Sorted | Shared


def _ids(notes: QuerySet[Note]) -> list[int]:
    return list(notes.values_list("pk", flat=True))


def _movable(seat: Seat) -> QuerySet[Note]:
    return access.titled(seat) if seat.is_gm else access.titled(seat).filter(author=seat)


def readerships(notes: QuerySet[Note]) -> dict[int, Readership]:
    readers = defaultdict(list)
    chosen = Reader.objects.filter(note__in=notes.filter(audience=Audience.CHOSEN))
    for note, reader in chosen.order_by("seat").values_list("note", "seat"):
        readers[note].append(reader)
    return {
        pk: Readership(Audience(audience), tuple(readers.get(pk, ())))
        for pk, audience in notes.values_list("pk", "audience")
    }


def count(changes: Iterable[Change]) -> int:
    return len({pk for change in changes for pk in change.ids})


def carry_out(seat: Seat, changes: Iterable[Change]) -> list[Change]:
    """In steps, since a page is rewritten with its text. Gives what was done."""
    done: list[Change] = []
    for change in changes:
        changed = []
        for ids in steps.batches_among(_movable(seat), change.ids):
            with write(seat):
                changed += change.apply(seat, _movable(seat).filter(pk__in=ids))
        if changed:
            done.append(change.but(ids=changed))
    return done


def take_back(seat: Seat, changes: Sequence[Change]) -> list[Change]:
    done = []
    for change in reversed(changes):
        try:
            done += carry_out(seat, [change.reverse()])
        except RuleError:  # its old parent has since been moved inside it, or too deep
            continue
    return done


def move(seat: Seat, ids: Collection[int], parent: int | None) -> list[Change]:
    """A few pages, all or none."""
    with write(seat):
        notes = access.titled(seat).filter(pk__in=ids)
        rows = list(notes.values_list("pk", "parent", "author"))
        if not all(nesting.may_move(seat, author) for _, _, author in rows):
            raise PermissionDenied("That page is not yours to move.")
        nesting.check_parent(seat, parent, any(author is None for _, _, author in rows))
        Nesting.of(seat.campaign_id).move([pk for pk, _, _ in rows], parent)
        by_parent = defaultdict(list)
        for pk, before, _ in rows:
            if before != parent:
                by_parent[before].append(pk)
        for each in by_parent.values():
            Note.objects.filter(pk__in=each).update(parent=parent)
    return [Moved(each, before, parent) for before, each in by_parent.items()]


def sort_into(seat: Seat, ids: Collection[int], kind: PageKind) -> list[Change]:
    by_kind = defaultdict(list)
    wanted = set(ids)
    for pk, before in _movable(seat).values_list("pk", "page_kind"):
        if pk in wanted and before != kind:
            by_kind[PageKind(before)].append(pk)
    return carry_out(seat, [Sorted(each, before, kind) for before, each in by_kind.items()])


def sharing_plan(seat: Seat, root: Note, after: Readership) -> list[Change]:
    """What would give these readers to a page and the GM's pages inside it. It writes nothing."""
    if not seat.is_gm:
        raise PermissionDenied("Only the GM shares a whole branch.")
    if not root.is_gms:
        raise RuleError("That is a player’s note, and only its author says who reads it.")
    players = Seat.objects.filter(campaign=seat.campaign_id, role=Role.PLAYER)
    if after.audience == Audience.PRIVATE:
        raise RuleError("A GM’s page is open to all the GMs.")
    if set(after.readers) - set(players.values_list("pk", flat=True)):
        raise RuleError("That is no player at this table.")
    branch = {root.pk, *Nesting.of(seat.campaign_id).below(root.pk)}
    by_readers = defaultdict(list)
    for pk, before in sorted(readerships(access.titled(seat).filter(author=None)).items()):
        if pk in branch and before != after:
            by_readers[before].append(pk)
    return [Shared(each, before, after) for before, each in by_readers.items()]
