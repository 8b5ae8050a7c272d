"""The world as one seat may know it: each page's title, kind and place, and nothing of its text.

A frame reads the pages from an index, and builds the outline again only if one has changed.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache
from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from notes import access, memory
from notes.icons import icon_of
from notes.models import Audience, Note, PageKind
from notes.names import likeness
from notes.nesting import MAX_DEPTH

KEPT_PAGES = 40_000  # in all the outlines that are kept, which is about 20 MB
OVERHEAD = 20  # pages' worth, for an outline itself

T = TypeVar("T")


class Node(NamedTuple):
    id: int
    title: str
    parent: int | None  # the nearest above it that this seat may read
    kind: str
    own_icon: str
    status: str
    audience: str
    author: int | None
    dated: int | None
    edited: str  # as far as this seat may know; it sorts as the time does

    @property
    def icon(self) -> str:
        return icon_of(self.kind, self.own_icon, self.status)

    @property
    def kind_label(self) -> str:
        return PageKind(self.kind).label

    @property
    def is_gms(self) -> bool:
        return self.author is None

    @property
    def is_secret(self) -> bool:
        return self.is_gms and self.audience == Audience.GM


def by_title(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (name_order(node.title), node.id))


class Outline:
    def __init__(self, key: bytes, nodes: dict[int, Node]) -> None:
        self.key = key  # which differs whenever any page does
        self.nodes = nodes
        self._inside: dict[int | None, list[Node]] = defaultdict(list)
        for node in nodes.values():
            self._inside[node.parent].append(node)
        self._kept: dict[Hashable, Any] = {}

    def keep(self, name: Hashable, work_out: Callable[[], T]) -> T:
        """For what follows from the pages alone. A `name` must not hold anything typed."""
        if name not in self._kept:
            self._kept[name] = work_out()
        found: T = self._kept[name]
        return found

    def inside_unsorted(self, pk: int | None) -> Sequence[Node]:
        return self._inside.get(pk, ())

    def count_inside(self, pk: int) -> int:
        return len(self.inside_unsorted(pk))

    def inside(self, pk: int | None) -> list[Node]:
        if pk not in self._inside:
            return []
        return self.keep(("inside", pk), lambda: by_title(self._inside[pk]))

    def above(self, pk: int) -> list[Node]:
        """From the top down. A file may have brought in more levels, which are left out."""
        found: list[Node] = []
        while (parent := self.nodes[pk].parent) is not None and len(found) < MAX_DEPTH:
            found.append(self.nodes[parent])
            pk = parent
        return found[::-1]

    def branch(self, pk: int) -> list[Node]:
        """It, and all that lies inside it however deep."""
        found = [self.nodes[pk]]
        for node in found:
            found.extend(self.inside_unsorted(node.id))
        return found

    def newest_first(self) -> list[Node]:
        def in_order() -> list[Node]:
            return sorted(self.nodes.values(), key=lambda it: (it.edited, it.id), reverse=True)

        return self.keep("newest first", in_order)

    def titled(self, query: SearchQuery) -> list[Node]:
        """The nearest title first, and then by name."""

        def find() -> tuple[int, ...]:
            found = by_title(it for it in self.nodes.values() if query.matches_name(it.title))
            found.sort(key=lambda node: likeness(query.text, node.title))
            return tuple(node.id for node in found)

        ids = memory.recall(memory.key("titled", self.key, query.text), find)
        return [self.nodes[pk] for pk in ids]


class _Rows(NamedTuple):
    """Every page of a campaign, whoever may read it."""

    standing: list[tuple[Any, ...]]  # with the fields of a Node, and the players' `edited`
    binned: list[tuple[int, int | None]]  # each with its parent
    key: bytes


def _rows(campaign_id: int) -> _Rows:
    notes = Note.everything.filter(campaign=campaign_id, subject=None)
    # As text, since reading 5,000 times is slow.
    times = (Cast(name, TextField()) for name in ("edited_at", "public_edited_at"))
    standing = list(
        notes.filter(deleted_at=None).values_list(
            *("pk", "title", "parent", "page_kind", "icon", "status", "audience", "author"),
            "dated",
            *times,
        )
    )
    binned = list(notes.filter(deleted_at__isnull=False).values_list("pk", "parent"))
    return _Rows(standing, binned, memory.key(standing, binned))


def _nodes(rows: _Rows, readable: set[int], is_gm: bool) -> dict[int, Node]:
    parents = dict(rows.binned) | {row[0]: row[2] for row in rows.standing}
    nearest: dict[int | None, int | None] = {None: None}  # that is readable, itself included
    hung_under = {}
    for start in sorted(readable):
        climbed: dict[int, None] = {}
        pk: int | None = start
        while pk is not None and pk not in nearest and pk not in climbed:
            climbed[pk] = None
            pk = parents.get(pk)
        above = nearest.get(pk)  # a ring, which a file may have brought in, is cut here
        for each in reversed(climbed):
            hung_under[each] = above
            above = nearest[each] = each if each in readable else above
    return {
        pk: Node._make((pk, title, hung_under[pk], *rest, edited if is_gm else public))
        for pk, title, _, *rest, edited, public in rows.standing
        if pk in readable
    }


_outlines: LRUCache[bytes, Outline] = LRUCache(
    KEPT_PAGES, getsizeof=lambda outline: len(outline.nodes) + OVERHEAD
)
_lock = Lock()


def outline_for(seat: Seat) -> Outline:
    """For display: it is as old as the seat's campaign row."""
    rows = seat.campaign.once("world", _rows, seat.campaign_id)
    readable = list(access.titled(seat).values_list("pk", flat=True))
    key = memory.key(rows.key, readable, seat.is_gm)
    with _lock:
        found = _outlines.get(key)
    if found is None:
        found = Outline(key, _nodes(rows, set(readable), seat.is_gm))
        with _lock:
            _outlines[key] = found
    return found
