"""Giving ids to the rows of a house table, and finding out those that were never stored."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.step.rows import OWN, R, Row, by_key, by_name, look_up


def with_ids(
    rows: Sequence[R],
    before: Sequence[R],
    defaults: Sequence[R],
    were: Mapping[str, R],
    new_token: Callable[[], str],
) -> list[R]:
    """The `rows` of an edit. `were` has some of them, by the id or name that each had `before`."""
    keys = {row.name: row.key for row in rows if row.id}
    keys |= {row.name: old.key for was, row in were.items() if (old := look_up(before, was))}
    taken = set(keys.values())
    for row in rows:
        if row.name not in keys:
            kin = by_name(before, row.name), by_name(defaults, row.name)
            free = (each.key for each in kin if each and each.key not in taken)
            keys[row.name] = next(free, None) or OWN + new_token().casefold()
            taken.add(keys[row.name])
    return [row.with_key(keys[row.name]) for row in rows]


def traced(rows: Sequence[R], defaults: Sequence[R]) -> list[R]:
    """With a default's id on each row that plainly came from it, by a rename that stored no id.

    The editor keeps the order, and adds only at the end. So strange rows before a default one
    were those that are missing there, if they are as many.
    """
    keys: dict[str, str] = {}
    for strange, missing, is_at_end in _gaps(rows, defaults):
        if len(strange) == len(missing) and not is_at_end:
            keys |= {row.key: was.key for row, was in zip(strange, missing, strict=True)}
    return [row.with_key(keys.get(row.key, row.key)) for row in rows]


@dataclass(frozen=True)
class Doubt:
    """A row that may be a default one renamed. Only the GM knows."""

    row: Row
    candidates: Sequence[Row]


def doubts(rows: Sequence[R], defaults: Sequence[R]) -> list[Doubt]:
    return [
        Doubt(row, missing)
        for strange, missing, _ in _gaps(traced(rows, defaults), defaults)
        for row in strange
        if missing
    ]


def _gaps(rows: Sequence[R], defaults: Sequence[R]) -> Iterator[tuple[list[R], list[R], bool]]:
    """Each run of strange rows, the defaults that are missing there, and whether it is last."""
    places = {row.key: place for place, row in enumerate(defaults)}

    def missing(start: int, end: int) -> list[R]:
        return [each for each in defaults[start:end] if not by_key(rows, each.key)]

    start = 0
    strange: list[R] = []
    for row in rows:
        if places.get(row.key, -1) >= start:
            yield strange, missing(start, places[row.key]), False
            start = places[row.key] + 1
            strange = []
        elif row.key not in places and not row.key.startswith(OWN):
            strange.append(row)
    yield strange, missing(start, len(defaults)), True
