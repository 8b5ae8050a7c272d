"""A Step campaign's tables."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import msgspec

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.step import events
from characters.step.models import HouseTables
from rules.step import house_tables
from rules.step.tables import DEFAULTS, Tables, find


def tables_of(campaign: Campaign) -> Tables:
    def load() -> Tables:
        row = HouseTables.objects.filter(campaign=campaign).first()
        return row.tables if row else DEFAULTS

    return campaign.once("tables", load)


def stamp(tables: Tables, key: str) -> str:
    return sha256(msgspec.json.encode(house_tables.rows_of(tables, key))).hexdigest()[:16]


def change(
    seat: Seat,
    key: str,
    rows: Sequence[Any],
    seen: str | None = None,
    renamed: Mapping[str, Any] | None = None,
) -> None:
    """`seen` is the stamp of the table that the editor started from.

    `renamed` has the new row for each old name, and sheets follow it.
    """
    with write(seat) as transaction:
        row, _ = HouseTables.objects.get_or_create(
            campaign=transaction.campaign, defaults={"tables": DEFAULTS}
        )
        tables = house_tables.with_rows(row.tables, key, rows)
        if tables == row.tables:
            return
        if seen not in (None, stamp(row.tables, key)):
            raise Stale(
                "This table has been changed since you opened it. "
                "Save again to put yours in its place."
            )
        old = (each for each in house_tables.rows_of(row.tables, key) if hasattr(each, "name"))
        moved = {each.name.casefold(): each for each in old if not find(rows, each.name)}
        moved |= {name.casefold(): each for name, each in (renamed or {}).items()}
        if moved:
            _carry_over(transaction, key, moved)
        transaction.update(row, tables=tables)
        transaction.log(events.TableChanged(key, reset=house_tables.is_default(tables, key)))


def _carry_over(transaction: CampaignTransaction, key: str, moved: Mapping[str, Any]) -> None:
    """Sheets follow a row that was renamed, and keep a copy of one that was removed."""
    for character in Character.everything.filter(campaign=transaction.campaign):
        sheet = house_tables.carried_over(character.step, key, moved)
        if sheet != character.step:
            transaction.update(character, sheet=sheet)
