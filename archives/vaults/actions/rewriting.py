"""Changing some fields of a few notes. All that is slow is done before the lock is taken."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any

from archives.vaults.content import Content, Field
from campaigns.database import bulk
from campaigns.models import Picture, Seat
from notes import derived, edit_times, names
from notes.links import LinkIndex, before_rename
from notes.models import IN_HISTORY, Link, Note, NoteVersion
from notes.nesting import Nesting
from notes.relinking import NewLinks, Relinking
from rules.errors import RuleError

Ties = Mapping[str, tuple[str, int]]

_VERSIONED = {*map(Field, IN_HISTORY), Field.KNOWN}
# Whatever anyone does to a note changes one of these.
_WATCHED = (
    *("version", "edited_at", "deleted_at", "audience", "page_kind", "parent_id", "subtitle"),
    *("icon", "backdrop", "cover_id", "map_id", "status", "dated", "emblem"),
)
_WRITTEN = (
    *("title", "text", "tags", "page_kind", "subtitle", "icon", "backdrop", "aliases"),
    *("properties", "status", "dated", "version", "edited_at", "public_edited_at", "emblem"),
)


class Rewrite:
    def __init__(
        self, seat: Seat, note: Note, content: Content, fields: Collection[Field], ties: Ties
    ) -> None:
        self.old = note
        self.new = new = copy(note)
        self.fields = fields
        content.put_on(new, fields)
        if fields:
            edit_times.mark_edited(seat, new, before=note)
        if not _VERSIONED.isdisjoint(fields):
            new.version += 1
        mentions = derived.mentions(new, new.text)
        self.links = NewLinks(mentions, {each.spelling for each in mentions}, ties)
        self.columns: dict[str, Any] = {}
        if fields:
            values = {name: getattr(new, name) for name in _WRITTEN}
            values |= derived.columns(new, new.text)
            self.columns = {name: bulk.stored(Note, name, it) for name, it in values.items()}
        self.fault = ""


def changed_since(notes: Sequence[Note]) -> set[int]:
    """Inside a `write`: the ids of those that someone has changed since they were read."""
    rows = Note.everything.filter(pk__in=[each.pk for each in notes])
    now = {pk: values for pk, *values in rows.values_list("pk", *_WATCHED)}
    return {it.pk for it in notes if now.get(it.pk) != [getattr(it, name) for name in _WATCHED]}


def still_fresh(rewrites: Sequence[Rewrite]) -> list[Rewrite]:
    changed = changed_since([each.old for each in rewrites])
    return [each for each in rewrites if each.old.pk not in changed]


def save(index: LinkIndex, rewrites: Sequence[Rewrite], relinking: Relinking) -> None:
    """Inside a `write`. What each said until now goes into its history."""
    changed = [each for each in rewrites if each.fields]
    _check_parents(index.seat, [each for each in changed if Field.PARENT in each.fields])
    _tie_by_old_titles(index.seat, [it.old for it in changed if it.old.title != it.new.title])
    _check_pictures([each.new for each in changed])
    NoteVersion.objects.bulk_create(
        NoteVersion.of(each.old)
        for each in changed
        if each.new.version > each.old.version and (each.old.version or each.old.text)
    )
    if changed:
        keys = ("edited_by", "parent", "cover", "map")
        rows = [
            (*each.columns.values(), *(getattr(each.new, f"{it}_id") for it in keys), each.new.pk)
            for each in changed
        ]
        bulk.update(Note, [*changed[0].columns, *keys], rows)
    relinking.save(index, {each.new.pk: each.links for each in rewrites})


def _tie_by_old_titles(seat: Seat, renamed: Sequence[Note]) -> None:
    """A link that has found one of these only by its name would lose it."""
    keys = [names.key(each.title) for each in renamed]
    untied = Link.objects.filter(note__campaign=seat.campaign_id, name__in=keys, target=None)
    sought = set(untied.values_list("name", flat=True))
    for note, key in zip(renamed, keys, strict=True):
        if key in sought:
            before_rename(seat.campaign, "note", note.pk, note.title)


def _check_parents(seat: Seat, moved: Sequence[Rewrite]) -> None:
    """The two sides' moves together may make a ring."""
    nesting = Nesting.of(seat.campaign_id) if moved else Nesting({})
    for each in moved:
        try:
            if each.new.parent_id and each.new.parent_id not in nesting.parents:
                raise RuleError("The page that it would lie in has been erased.")
            nesting.move([each.new.pk], each.new.parent_id)
        except RuleError as error:
            each.new.parent_id = each.old.parent_id
            each.fault = f"It was not moved. {error}"


def _check_pictures(notes: Sequence[Note]) -> None:
    wanted = {pk for note in notes for pk in (note.cover_id, note.map_id) if pk}
    there = set(Picture.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    for note in notes:
        note.cover_id = note.cover_id if note.cover_id in there else None
        note.map_id = note.map_id if note.map_id in there else None
