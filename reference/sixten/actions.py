"""Changing a campaign's house rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from secrets import token_hex

import msgspec

from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.sixten.models import HouseRules
from characters.sixten.rulebook import stored_rulebook
from reference.sixten import events
from reference.sixten.stored_copies import CopyUpdate
from rules.sixten.house import checking, copies, editing
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.options import Options
from rules.sixten.house.rulebook import BOOK, Rulebook


def new_id() -> str:
    return f"h{token_hex(6)}"


def stamp(state: msgspec.Struct | None) -> str:
    """An editor sends that of what it started from, by which a newer change is noticed."""
    return sha256(msgspec.json.encode(state)).hexdigest()[:16]


def save_entry(seat: Seat, entry: HouseEntry, seen: str | None = None, key: str = "") -> None:
    """Adds it, or changes the one with its id."""
    kind = EntryKind.of(entry)

    def edit(rulebook: Rulebook) -> Rulebook:
        return rulebook.but(house=editing.with_entry(rulebook.house, entry))

    with _changing(seat, edit, key) as (transaction, before, after):
        old = kind.find(before.house, entry.id)
        if after == before:
            return
        if seen not in (None, stamp(old)):
            happened = "changed" if old else "removed"
            raise Stale(
                f"This {kind.noun} has been {happened} since you opened it. "
                "Save again to put yours in its place."
            )
        saved = events.HouseEntrySaved(kind, entry.name, old.name if old else "")
        transaction.log(saved, secret=kind.is_secret)


def remove_entry(seat: Seat, kind: EntryKind, entry_id: str) -> HouseEntry:
    """Whoever holds it keeps it."""

    def edit(rulebook: Rulebook) -> Rulebook:
        return rulebook.but(house=editing.without(rulebook.house, kind, entry_id))

    with _changing(seat, edit) as (transaction, before, _):
        old: HouseEntry | None = kind.find(before.house, entry_id)
        if old is None:
            raise Stale(f"That {kind.noun} has been removed already.")
        transaction.log(events.HouseEntryRemoved(kind, old.name), secret=kind.is_secret)
    return old


def set_options(seat: Seat, options: Options, seen: str | None = None) -> None:
    checking.check_options(options)
    with _changing(seat, lambda rulebook: rulebook.but(options=options)) as changing:
        transaction, before, after = changing
        if after == before:
            return
        if seen not in (None, stamp(before.options)):
            raise Stale(
                "The Options have been changed since you opened them. "
                "Save again to put yours in their place."
            )
        transaction.log(events.OptionsSet(before.options, options))


@contextmanager
def _changing(
    seat: Seat, edit: Callable[[Rulebook], Rulebook], key: str = ""
) -> Iterator[tuple[CampaignTransaction, Rulebook, Rulebook]]:
    """Gives the rulebook before and after, for the body to log or refuse, and then saves it."""
    with snapshot():
        expected = stored_rulebook(seat.campaign_id)
        update = _copy_update(seat, expected, edit(expected))
        update.rehearse()
    with write(seat, key) as transaction:
        before = stored_rulebook(seat.campaign_id)
        after = edit(before)
        yield transaction, before, after
        if after == before:
            return
        # The row itself is outside undo, so that undoing the first change leaves the later ones.
        row, _ = HouseRules.objects.get_or_create(
            campaign=transaction.campaign, defaults={"options": BOOK.options, "entries": BOOK.house}
        )
        transaction.update(row, options=after.options, entries=after.house)
        (update if before == expected else _copy_update(seat, before, after)).save(transaction)


def _copy_update(seat: Seat, before: Rulebook, after: Rulebook) -> CopyUpdate:
    return CopyUpdate(seat.campaign_id, after.house, copies.changed_ids(before.house, after.house))
