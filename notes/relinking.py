"""Bringing notes' `Link` rows into line with their new texts. Only rows that differ are written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from campaigns.database import bulk
from notes.derived import Mention
from notes.models import Link
from notes.names import key, spelling
from notes.references import is_picture, link_key

if TYPE_CHECKING:
    from notes.links import LinkIndex


class NewLinks(NamedTuple):
    mentions: Sequence[Mention]
    shown: Collection[str]  # the spellings that its editor showed, which keep their targets
    ties: Mapping[str, tuple[str, int]] = {}  # the kind and id for a spelling, if already known
    is_gms: bool = True


class _Row(NamedTuple):
    """A `Link`, without its id."""

    note: int
    name: str
    spelling: str
    kind: str
    target: int | None
    secret: bool
    past: bool


class _Plan(NamedTuple):
    gone: list[int]
    new: list[_Row]
    # What it was worked out from:
    links: NewLinks
    ids: set[int]  # of the note's rows
    keys: set[str]  # of the names that it looked for


class Relinking:
    """For many notes, call `rehearse` before the `write`. Both take the notes by their ids."""

    def __init__(self) -> None:
        self._plans: dict[int, _Plan] = {}
        self._names: set[tuple[str, int, str]] = set()

    def rehearse(self, index: LinkIndex, notes: Mapping[int, NewLinks]) -> None:
        self._plans = _plans(index, notes)
        self._names = index.all_names() if notes else set()

    def save(self, index: LinkIndex, notes: Mapping[int, NewLinks]) -> None:
        plans = self._still_right(index, notes) if self._plans else {}
        plans |= _plans(index, {pk: links for pk, links in notes.items() if pk not in plans})
        bulk.delete(Link, [pk for plan in plans.values() for pk in plan.gone])
        bulk.insert(Link(), _Row._fields, [row for plan in plans.values() for row in plan.new])

    def _still_right(self, index: LinkIndex, notes: Mapping[int, NewLinks]) -> dict[int, _Plan]:
        names = [name for _, _, name in self._names ^ index.all_names()]
        changed = {*map(key, names), *map(link_key, names)}
        ids = defaultdict(set)
        for note, pk in bulk.select(Link, ["note", "id"], "note", notes):
            ids[note].add(pk)
        return {
            pk: plan
            for pk, plan in self._plans.items()
            if plan.links == notes.get(pk) and plan.ids == ids[pk] and changed.isdisjoint(plan.keys)
        }


def _plans(index: LinkIndex, notes: Mapping[int, NewLinks]) -> dict[int, _Plan]:
    stored: dict[int, dict[int, _Row]] = defaultdict(dict)
    for pk, *values in sorted(bulk.select(Link, ["id", *_Row._fields], "note", notes)):
        row = _Row(*values)
        stored[row.note][pk] = row
    plans = {}
    for note, links in notes.items():
        old = stored[note]
        missing = dict.fromkeys(_rows(index, note, links, old.values()), True)
        gone = [pk for pk, row in old.items() if not missing.pop(row, False)]
        keys = {each.key for each in links.mentions}.union(map(link_key, links.shown))
        plans[note] = _Plan(gone, list(missing), links, set(old), keys)
    return plans


def _rows(index: LinkIndex, note: int, links: NewLinks, old: Collection[_Row]) -> Iterator[_Row]:
    tied = {row.spelling: row for row in old if row.target}
    kept = {typed: row for typed, row in tied.items() if typed in links.shown}
    for row in sorted(tied.values(), key=lambda row: row.past):
        target = index.target(row.kind, row.target)
        if target is None:
            continue
        for today in (target.name, index.todays_target(row.spelling, target)):
            if spelling(today) in links.shown:
                kept.setdefault(spelling(today), row)
    # A tie shows a picture to the note's readers, so saving someone else's guess makes none.
    guesses = () if links.is_gms else links.shown
    for typed, name, secret in links.mentions:
        kind, pk = "", None
        if typed in links.ties:
            kind, pk = links.ties[typed]
        elif typed in kept:
            kind, pk = kept[typed].kind, kept[typed].target
        elif _may_name(index, typed, name) and (found := index.named(typed, near=note)):
            is_guess = found.kind == "picture" and typed in guesses
            kind, pk = ("", None) if is_guess else (found.kind, found.id)
        yield _Row(note, name, typed, kind, pk, secret, past=False)
        tied.pop(typed, None)
    for row in tied.values():  # for when an earlier version is restored
        yield row._replace(past=True)


def _may_name(index: LinkIndex, typed: str, name_key: str) -> bool:
    """Quicker than looking, for the many links that lead nowhere."""
    return index.has_alike(name_key) or is_picture(typed) or "/" in typed or "#" in typed
