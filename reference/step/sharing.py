"""Saving the house tables to a file, and taking them from one or from another campaign."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.urls import reverse

from accounts.models import new_token
from campaigns.models import Campaign
from characters.step.house_tables import stored_tables
from play.step import table_changes
from reference.house_files import Rules
from reference.house_sharing import Difference, HouseSharing, Part
from rules.state import LabelledEnum
from rules.step import succession, table_files
from rules.step.dice import notation
from rules.step.house_tables import LAYOUTS, HouseTableColumn, HouseTableLayout, as_shown, rows_of
from rules.step.tables import DEFAULTS, Rung, Tables


def preview(campaign: Campaign, rules: Rules) -> list[Part]:
    before = stored_tables(campaign)
    after = table_files.taken(before, rules, new_token)
    return [
        Part(key, layout.title, _differences(key, before, after))
        for key, layout in LAYOUTS.items()
        if as_shown(before, key) != as_shown(after, key)
    ]


def _differences(key: str, before: Tables, after: Tables) -> list[Difference]:
    layout = LAYOUTS[key]
    old = rows_of(before, key)
    new = rows_of(after, key)
    if layout.row is Rung:
        found = list(_of_ladder(before, after))
    elif layout.fixed:
        found = [each for pair in zip(old, new, strict=True) for each in _of_row(layout, *pair)]
    else:
        found = list(_of_rows(layout, old, new, rows_of(DEFAULTS, key)))
    return found or [Difference("Changed", "The order or number of the rows")]


def _of_ladder(before: Tables, after: Tables) -> Iterator[Difference]:
    for step, _ in enumerate(zip_longest(before.ladder, after.ladder), 1):
        old, new = (notation(tables.dice(step)) for tables in (before, after))
        if old != new:
            yield Difference("Changed", f"Step {step}", f"{old} → {new}")


def _of_rows(
    layout: HouseTableLayout, old: tuple[Any, ...], new: tuple[Any, ...], defaults: tuple[Any, ...]
) -> Iterator[Difference]:
    heirs = succession.heirs(old, new, defaults)
    for row in old:
        if heir := heirs.get(row.key):
            yield from _of_row(layout, row, heir)
        else:
            yield Difference("Removed", row.name, "Whoever has it keeps it")
    for row in new:
        if row not in heirs.values():
            columns = (each for each in layout.columns[1:] if getattr(row, each.field))
            detail = ", ".join(f"{each.heading} {_shown(row, each)}" for each in columns)
            yield Difference("New", row.name, detail)


def _shown(row: Any, column: HouseTableColumn) -> str:
    value = getattr(row, column.field)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.label if isinstance(value, LabelledEnum) else str(value)


def _of_row(layout: HouseTableLayout, old: Any, new: Any) -> Iterator[Difference]:
    changes = {
        column.heading: f"{_shown(old, column)} → {_shown(new, column)}"
        for column in layout.columns
        if getattr(old, column.field) != getattr(new, column.field)
    }
    if not layout.is_named:
        yield from (Difference("Changed", *change) for change in changes.items())
    elif changes:
        yield Difference("Changed", old.name, ", ".join(map(" ".join, changes.items())))


SHARING = HouseSharing(
    page=lambda seat: reverse("house_table", args=[seat.campaign_id, "options"]),
    written=lambda campaign: table_files.written(stored_tables(campaign)),
    preview=preview,
    take=table_changes.take,
)
