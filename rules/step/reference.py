"""The Step reference: our own prose, and the tables that a campaign runs on."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rules.articles import Article, article, matching, read_keywords
from rules.state import LabelledEnum
from rules.step import house_tables
from rules.step.dice import notation
from rules.step.house_tables import LAYOUTS, HouseTableColumn
from rules.step.tables import AVERAGE, DESPERATE, EASY, HEROIC, MOVING, Tables, required
from rules.wording import signed

SECTIONS = ("Rolling", "Will", "Characters", "Combat", "Wounds", "Tables")


def _placeholders(tables: Tables) -> dict[str, object]:
    """What the prose may name in braces."""
    options = tables.options
    limit = f"it is {options.most_actions}" if options.most_actions else "there is none"
    return {
        **{name: getattr(options, name) for name in options.__struct_fields__},
        "easy": tables.difficulty(EASY),
        "average": tables.difficulty(AVERAGE),
        "desperate": tables.difficulty(DESPERATE),
        "heroic": tables.difficulty(HEROIC),
        "moving": required(tables.modifiers, MOVING).difficulty,
        "most_actions": limit,
        "size_changes_damage": "does" if options.size_changes_damage else "does not",
        "cruel": "that is so" if options.cruel else "that is not so",
    }


def _prose(tables: Tables) -> Iterator[Article]:
    sections = tomllib.loads(files(__package__).joinpath("reference.toml").read_text("utf-8"))
    for section, entries in sections.items():
        for title, entry in entries.items():
            text = entry["text"].format(**_placeholders(tables))
            yield article(section, entry["slug"], title, *text.splitlines())


def _cell(value: Any, column: HouseTableColumn) -> str:
    if isinstance(value, bool):
        return "yes" if value else "–"
    if isinstance(value, tuple):
        return notation(value)
    if isinstance(value, int) and column.lowest < 0:
        return signed(value) if value else "–"
    return value.label if isinstance(value, LabelledEnum) else str(value)


def _cells(row: Any, columns: tuple[HouseTableColumn, ...]) -> tuple[str, ...]:
    return tuple(_cell(getattr(row, column.field), column) for column in columns)


def _table(tables: Tables, key: str) -> Article:
    layout = LAYOUTS[key]
    head = tuple(column.heading for column in layout.columns)
    rows = [_cells(row, layout.columns) for row in house_tables.rows_of(tables, key)]
    if key == "ladder":
        head = ("Step", *head)
        rows = [(str(step), *row) for step, row in enumerate(rows, 1)]
    elif key == "options":
        rows = list(zip(head, rows[0], strict=True))
        head = ("Option", "Here")
    if house_tables.is_default(tables, key):
        whose = (
            "Default: The book’s own table is lost. This one is ours, and has not been play-tested."
        )
    else:
        whose = "House: This campaign has its own."
    return article("Tables", f"table-{key}", layout.title, whose, layout.note).but(
        table=(head, *rows)
    )


@cache
def keywords() -> dict[str, tuple[str, ...]]:
    return read_keywords(files(__package__).joinpath("keywords.toml").read_text("utf-8"))


@lru_cache(maxsize=8)
def articles(tables: Tables) -> tuple[Article, ...]:
    everything = (*_prose(tables), *(_table(tables, key) for key in LAYOUTS))
    return tuple(each.but(keywords=keywords().get(each.slug, ())) for each in everything)


def search(tables: Tables, query: str) -> list[Article]:
    return matching(articles(tables), query)
