"""Changing a campaign's tables, and with them whatever holds a copy of a row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from accounts.models import new_token
from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.history.bulk_update import BulkUpdate, RowSearch
from campaigns.history.changes import RowRef
from campaigns.history.events import LogEvent
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters.models import Character, LedgerLine
from characters.step import events
from characters.step.house_tables import stamp, stored_tables
from characters.step.models import HouseTables
from encounters.step.combat_store import CombatStore
from encounters.step.models import StepCombat
from play.step.models import StepRoll
from rules.step import house_tables, row_ids, table_files
from rules.step.combat import order
from rules.step.house_tables import LAYOUTS, rows_of
from rules.step.sheet import StepSheet
from rules.step.succession import COPIED, Succession
from rules.step.tables import DEFAULTS, Tables

CHANGED_MEANWHILE = (
    "This table has been changed since you opened it. Save again to put yours in its place."
)


def change(
    seat: Seat,
    key: str,
    rows: Sequence[Any],
    seen: str | None = None,
    renamed: Mapping[str, Any] | None = None,
) -> None:
    """`seen` is the stamp of the table that the editor started from.

    `renamed` has the new row for each old id or name.
    """

    def edited(tables: Tables) -> Tables:
        wanted = rows
        if LAYOUTS[key].is_named:
            wanted = row_ids.with_ids(
                rows, rows_of(tables, key), rows_of(DEFAULTS, key), renamed or {}, new_token
            )
        after = house_tables.with_rows(tables, key, wanted)
        if after != tables and seen not in (None, stamp(tables, key)):
            raise Stale(CHANGED_MEANWHILE)
        return after

    _save(seat, edited, lambda after: events.TableChanged(key, house_tables.is_default(after, key)))


def doubts(tables: Tables, key: str) -> list[row_ids.Doubt]:
    """What the GM must settle before that table is reset."""
    return row_ids.doubts(rows_of(tables, key), rows_of(DEFAULTS, key)) if key in COPIED else []


def reset(seat: Seat, key: str, origins: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
    """Gives each renamed row's old and new name. `origins` settles the `doubts`, by ids."""
    succession = _save(
        seat,
        lambda tables: house_tables.with_rows(tables, key, rows_of(DEFAULTS, key)),
        lambda _: events.TableChanged(key, reset=True),
        origins,
    )
    return succession.renames(key)


def take(seat: Seat, file: Mapping[str, Any]) -> None:
    """The tables of a file, or of another campaign, in one action."""
    _save(
        seat,
        lambda tables: table_files.taken(tables, file, new_token),
        lambda _: events.TablesTaken(),
    )


def _save(
    seat: Seat,
    edited: Callable[[Tables], Tables],
    event: Callable[[Tables], LogEvent],
    origins: Mapping[str, str] | None = None,
) -> Succession:
    """A roster can hold thousands, so their sheets are worked out before the lock is taken."""
    with snapshot():
        before = stored_tables(seat.campaign)
        succession = Succession(before, edited(before), origins or {})
        sheets = BulkUpdate(
            {Character.stored_label(): ["sheet"]},
            lambda character: {"sheet": succession.sheet(character.step)},
        )
        search = RowSearch(seat.campaign_id, lambda: _holders(seat.campaign, succession))
        sheets.rehearse(search.found)
    if succession.after == before:
        return succession
    with write(seat) as transaction:
        row, _ = HouseTables.objects.get_or_create(
            campaign=transaction.campaign, defaults={"tables": DEFAULTS}
        )
        if row.tables != before:
            raise Stale("Someone has just changed the tables. Try again.")
        sheets.save(transaction, search.at_start_of(transaction))
        _carry_play_over(transaction, succession)
        transaction.update(row, tables=succession.after)
        transaction.log(event(succession.after))
    return succession


def _holders(campaign: Campaign, succession: Succession) -> list[RowRef]:
    if not succession.concerns_sheets:
        return []
    sheets = Character.everything.filter(campaign=campaign).order_by().values_list("pk", "sheet")
    return [
        RowRef(Character.stored_label(), pk)
        for pk, sheet in sheets
        if isinstance(sheet, StepSheet) and succession.sheet(sheet) != sheet
    ]


def _carry_play_over(transaction: CampaignTransaction, succession: Succession) -> None:
    campaign = transaction.campaign
    unfinished = StepCombat.objects.filter(
        encounter__scene__campaign=campaign, encounter__ended=False
    )
    for clash in unfinished.select_related("encounter"):
        fight = CombatStore(campaign, clash).fight.but(combat=clash.combat)
        transaction.update(clash, combat=succession.combat(order.with_order_fixed(fight).combat))
    for roll in StepRoll.objects.filter(character__campaign=campaign, result__isnull=True):
        transaction.update(roll, task=succession.task(roll.task))
    if succession.before.skills == succession.after.skills:
        return
    for line in LedgerLine.objects.filter(character__campaign=campaign):
        transaction.update(line, advance=line.advance and succession.advance(line.advance))
