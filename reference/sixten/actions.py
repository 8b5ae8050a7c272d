"""Changing a campaign's house rules."""

from collections.abc import Callable
from hashlib import sha256
from secrets import token_hex

import msgspec

from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.history.bulk_update import RowSearch
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.sixten.models import HouseRules
from characters.sixten.rulebook import stored_rulebook
from characters.sixten.switching import follow_options
from reference.house_files import Rules
from reference.sixten import events, usage
from reference.sixten.stored_copies import CopyUpdate, save_entries
from rules.errors import RuleError
from rules.sixten.house import checking, copies, editing, file
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.option_words import OptionValue
from rules.sixten.house.options import UNSET, Options
from rules.sixten.house.rulebook import Rulebook
from scenes.sixten.dealer import reassign_profiles

Edit = Callable[[Rulebook], Rulebook]
Log = Callable[[CampaignTransaction, Rulebook, Rulebook], None]  # with it before, and after


def new_id() -> str:
    return f"h{token_hex(6)}"


def stamp(entry: AnyEntry | None) -> str:
    """An editor sends that of what it started from, by which a newer change is noticed."""
    return sha256(msgspec.json.encode(entry)).hexdigest()[:16]


def save_entry(seat: Seat, entry: AnyEntry, seen: str | None = None) -> None:
    """Adds it, or changes the one with its id."""
    kind = EntryKind.of(entry)

    def log(transaction: CampaignTransaction, before: Rulebook, after: Rulebook) -> None:
        old = kind.with_id(before.house, entry.id)
        if seen not in (None, stamp(old)):
            raise Stale(
                f"This {kind.noun} has been {'changed' if old else 'removed'} since you opened it. "
                "Save again to put yours in its place."
            )
        saved = events.HouseEntrySaved(kind, entry.name, old.name if old else "")
        transaction.log(saved, secret=kind.is_secret)

    _change(seat, lambda book: book.but(house=editing.with_entry(book.house, entry)), log)


def remove_entry(seat: Seat, kind: EntryKind, entry_id: str) -> None:
    """Whoever holds it keeps it."""

    def edit(rulebook: Rulebook) -> Rulebook:
        if kind.with_id(rulebook.house, entry_id) is None:
            raise Stale(f"That {kind.noun} has been removed already.")
        return rulebook.but(house=editing.without(rulebook.house, kind, entry_id))

    def log(transaction: CampaignTransaction, before: Rulebook, after: Rulebook) -> None:
        removed = events.HouseEntryRemoved(kind, kind.with_id(before.house, entry_id).name)
        transaction.log(removed, secret=kind.is_secret)

    _change(seat, edit, log)


def set_options(seat: Seat, options: Options) -> None:
    _change(seat, lambda book: book.but(options=options), _log_options)


def set_option(seat: Seat, key: str, value: OptionValue) -> None:
    """Leaves the others as they are now, whoever has set them meanwhile."""
    _change(seat, lambda book: book.but(options=book.options.but(**{key: value})), _log_options)


def _log_options(transaction: CampaignTransaction, before: Rulebook, after: Rulebook) -> None:
    transaction.log(events.OptionsSet(before.options, after.options))


def previewed(campaign_id: int, rules: Rules) -> tuple[Rulebook, Rulebook]:
    """The rulebook now, and as `take_rules` would leave it."""
    before = stored_rulebook(campaign_id)
    after = file.taken_into(before, rules, new_id)
    _check_categories_stay(campaign_id, before, after)
    return before, after


def take_rules(seat: Seat, rules: Rules) -> None:
    def log(transaction: CampaignTransaction, before: Rulebook, after: Rulebook) -> None:
        changed = copies.changed_ids(before.house, after.house)
        counts = tuple(
            (kind, number)
            for kind in EntryKind
            if (number := sum(each.id in changed for each in kind.among(after.house)))
        )
        taken = events.HouseRulesTaken(before.options, after.options, counts)
        only_secrets = before.options == after.options and all(k.is_secret for k, _ in counts)
        transaction.log(taken, secret=only_secrets)

    _change(seat, lambda book: file.taken_into(book, rules, new_id), log)


def _change(seat: Seat, edit: Edit, log: Log) -> None:
    """Thousands of sheets may hold a copy, so all is first worked out without the lock."""

    def planned(before: Rulebook) -> tuple[Rulebook, CopyUpdate]:
        after = edit(before)
        checking.check_options(after.options)
        changed = copies.changed_ids(before.house, after.house)
        return after, CopyUpdate(seat.campaign_id, after.house, changed)

    with snapshot():
        expected = stored_rulebook(seat.campaign_id)
        after, update = planned(expected)
        search = RowSearch(seat.campaign_id, update.holders)
        update.rehearse(search.found)
    with write(seat) as transaction:
        before = stored_rulebook(seat.campaign_id)
        if before != expected:
            after, update = planned(before)
        if after == before:
            return
        _check_categories_stay(seat.campaign_id, before, after)
        log(transaction, before, after)
        save_entries(transaction, after.house)
        holders = search.at_start_of(transaction) if before == expected else update.holders()
        update.save(transaction, holders)
        if after.options != before.options:
            _save_options(transaction, after.options)
            follow_options(transaction, before.options, after.options)
        if after.house.profiles != before.house.profiles:
            reassign_profiles(transaction)


def _save_options(transaction: CampaignTransaction, options: Options) -> None:
    """Making the row is outside undo, so that undoing the first switch leaves the later ones."""
    row, _ = HouseRules.objects.get_or_create(
        campaign=transaction.campaign, defaults={"options": UNSET}
    )
    transaction.update(row, options=options)


def _check_categories_stay(campaign_id: int, before: Rulebook, after: Rulebook) -> None:
    """A sheet has paid for its category under one Skill, which has room for only so many."""
    for old in before.house.categories:
        new = EntryKind.CATEGORIES.with_id(after.house, old.id)
        if new and new.skill is not old.skill and (owners := usage.owners(campaign_id, old)):
            raise RuleError(
                f"{old.name} must stay a category of {old.skill.label} while it is on a sheet: "
                f"{usage.in_short(owners)}. Add another category for {new.skill.label}.",
                "skill",
            )
