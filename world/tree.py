"""The tree beside every World page: only the branches that are open, and a stretch of each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import urlencode

from django.http import HttpRequest

from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from notes.icons import OF_KIND
from notes.models import Audience, PageKind, ThreadStatus
from notes.nesting import MAX_DEPTH
from world import kinds
from world.outline import Node, Outline, by_title
from world.progress import progress_of

STRETCH = 25  # of a branch's pages, that are shown at once
MOST_OPEN = 16  # branches that are remembered as open, besides those that lead to the page
CLOSED = 0  # a branch's state is this, or else the number of the stretch that it shows
OWN = "own"
PLAYERS = "players"

_STATE = re.compile(r"([a-z]{1,10}|[0-9]{1,18})-([0-9]{1,4})")


class Sort(StrEnum):
    HEADING = "heading"
    GROUP = "group"  # a heading that folds
    PAGE = "page"
    SHORTCUT = "shortcut"  # under a heading, to a page of its kind that lies inside plain notes
    PAGER = "pager"


@dataclass(frozen=True)
class Row:
    sort: Sort
    key: str  # a page's id, or a group's name
    title: str
    level: int = 1
    icon: str = ""
    figure: str = ""
    mark: str = ""  # the audience, if that is worth a mark
    toggle: str = ""  # the state of a branch after a tap on its arrow, or on a pager
    is_open: bool = False
    is_current: bool = False
    may_move: bool = False
    kind: str = ""  # of the pages that a heading or a group holds


@dataclass(frozen=True)
class Tree:
    rows: list[Row]
    address: str  # a query string, to which a row's `toggle` is added
    remembered: str  # the state of the branches, for the next page
    sought: str
    is_browsing: bool  # a phone shows the tree, and not the page
    way_in: str  # to the tree, on a phone
    way_back: str
    kept: list[tuple[str, str]]  # what a search keeps of the address


def cookie_name(campaign_id: int) -> str:
    """static/js/world_tree.js sets it."""
    return f"countup_tree_{campaign_id}"


def _spelled(states: dict[str, int]) -> str:
    return ".".join(f"{key}-{state}" for key, state in states.items())


def _group_of(seat: Seat, node: Node) -> str:
    if node.is_gms:
        return node.kind
    return OWN if node.author == seat.pk else PLAYERS


def _groups(seat: Seat, outline: Outline) -> dict[str, list[Node]]:
    """The pages at the top, and then the shortcuts. Threads that have ended come last."""
    found = defaultdict(list)
    for node in outline.inside(None):
        found[_group_of(seat, node)].append(node)
    for node in by_title(_filed_away(outline)):
        found[node.kind].append(node)
    found[PageKind.THREAD].sort(key=lambda node: node.status != ThreadStatus.OPEN)
    return dict(found)


def _filed_away(outline: Outline) -> Iterator[Node]:
    """A vault may keep all its places in "Campaign/Locations", and their heading would be bare."""
    nodes = list(outline.inside_unsorted(None))
    for node in nodes:
        if node.is_gms and node.kind == PageKind.NOTE:
            nodes.extend(outline.inside_unsorted(node.id))
        elif node.is_gms and node.parent and node.kind in kinds.FOREMOST:
            yield node


def _mark(seat: Seat, node: Node) -> str:
    if node.audience == Audience.PRIVATE:
        return Audience.PRIVATE
    if not seat.is_gm or node.audience == Audience.EVERYONE:
        return ""
    return Audience.GM if node.is_secret else Audience.CHOSEN


class _Builder:
    def __init__(self, seat: Seat, outline: Outline, current: int | None, asked: str) -> None:
        self.seat = seat
        self.outline = outline
        self.current = current
        self.groups = outline.keep(("groups", seat.pk), lambda: _groups(seat, outline))
        self.asked = self._known(asked)
        self.leading = self._leading_to(current) if current else {}

    def _known(self, asked: str) -> dict[str, int]:
        """The latest last. What this seat cannot see is dropped, so that no page repeats it."""
        states: dict[str, int] = {}
        for key, state in _STATE.findall(asked[-2000:]):
            states.pop(key, None)
            if self.outline.count_inside(int(key)) if key.isdecimal() else key in self.groups:
                states[key] = int(state)
        return dict([*states.items()][-MOST_OPEN:])

    def _leading_to(self, pk: int) -> dict[str, int]:
        """The branches that must be open, and at which stretch, for this page to show."""
        states = {}
        for node in [*self.outline.above(pk), self.outline.nodes[pk]]:
            key = str(node.parent) if node.parent else _group_of(self.seat, node)
            siblings = self.outline.inside(node.parent) if node.parent else self.groups[key]
            states[key] = siblings.index(node) // STRETCH + 1
            if node.parent and node in (headed := self.groups.get(node.kind, [])):  # as a shortcut
                states[node.kind] = headed.index(node) // STRETCH + 1
        if self.outline.count_inside(pk):
            states[str(pk)] = 1
        return states

    def _state(self, key: str, usual: int = CLOSED) -> int:
        return self.asked.get(key, self.leading.get(key, usual))

    def page(self, node: Node, level: int = 1) -> Row:
        return Row(
            Sort.PAGE,
            str(node.id),
            node.title,
            level,
            node.icon,
            mark=_mark(self.seat, node),
            is_current=node.id == self.current,
            may_move=not self.seat.previewed and (self.seat.is_gm or node.author == self.seat.pk),
        )

    def _shortcut(self, node: Node, parent: int) -> Row:
        home = f"in {self.outline.nodes[parent].title}"
        mark = _mark(self.seat, node)
        return Row(Sort.SHORTCUT, str(node.id), node.title, icon=node.icon, figure=home, mark=mark)

    def _folding(self, row: Row, nodes: list[Node], usual: int = CLOSED) -> Iterator[Row]:
        state = self._state(row.key, usual) if row.level <= MAX_DEPTH else CLOSED
        if not nodes:
            yield row
        elif state == CLOSED:
            yield replace(row, toggle=f"{row.key}-1", figure=f"{len(nodes):,}")
        else:
            yield replace(row, toggle=f"{row.key}-{CLOSED}", is_open=True)
            yield from self._stretch(row.key, nodes, state, row.level + 1)

    def _stretch(self, key: str, nodes: list[Node], number: int, level: int) -> Iterator[Row]:
        number = max(1, min(number, (len(nodes) - 1) // STRETCH + 1))
        start = (number - 1) * STRETCH
        if start:
            earlier = f"{start:,} earlier"
            toggle = f"{key}-{number - 1}"
            yield Row(Sort.PAGER, f"{key}-back", earlier, level, "chevron-up", toggle=toggle)
        for node in nodes[start : start + STRETCH]:
            if node.parent and key in kinds.FOREMOST:
                yield self._shortcut(node, node.parent)
            else:
                yield from self._folding(self.page(node, level), self.outline.inside(node.id))
        if (left := len(nodes) - start - STRETCH) > 0:
            toggle = f"{key}-{number + 1}"
            yield Row(
                Sort.PAGER, f"{key}-on", f"{left:,} more", level, "chevron-down", toggle=toggle
            )

    def rows(self) -> Iterator[Row]:
        is_gm = self.seat.is_gm
        for kind in kinds.FOREMOST:
            if (nodes := self.groups.get(kind, [])) or is_gm:
                yield Row(Sort.HEADING, kind, kinds.PLURALS[kind], kind=kind)
                yield from self._stretch(kind, nodes, self._state(kind), 1)
        if not is_gm:
            yield Row(Sort.HEADING, OWN, "Your notes")
            yield from self._stretch(OWN, self.groups.get(OWN, []), self._state(OWN), 1)
        yield Row(Sort.HEADING, "more", "More")
        foremost = (node for kind in kinds.FOREMOST for node in self.groups.get(kind, []))
        is_unsorted = all(node.parent for node in foremost)
        for kind, title in kinds.PLURALS.items():
            if kind not in kinds.FOREMOST and (nodes := self.groups.get(kind, [])):
                group = Row(Sort.GROUP, kind, title, icon=OF_KIND[kind], kind=kind)
                yield from self._folding(group, nodes, 1 if is_unsorted else CLOSED)
        others = (
            {OWN: "Your notes", PLAYERS: "Players’ notes"} if is_gm else {PLAYERS: "From players"}
        )
        for key, title in others.items():
            if nodes := self.groups.get(key, []):
                yield from self._folding(Row(Sort.GROUP, key, title, icon="notebook-pen"), nodes)

    def found(self, query: SearchQuery) -> Iterator[Row]:
        nodes = self.outline.titled(query)
        for node in nodes[:STRETCH]:
            home = self.outline.nodes[node.parent].title if node.parent else node.kind_label
            yield replace(self.page(node), figure=home)

    def remembered(self) -> str:
        """Only which are open: the next page chooses its own stretches."""
        states = self.leading | self.asked
        return _spelled({key: 1 for key, state in states.items() if state != CLOSED})


def _with_progress(seat: Seat, outline: Outline, rows: list[Row]) -> list[Row]:
    shown = [outline.nodes[int(row.key)] for row in rows if row.sort is Sort.PAGE]
    figures = {str(pk): each.words for pk, each in progress_of(seat, shown).items()}

    def with_figure(row: Row) -> Row:
        figure = figures.get(row.key) if row.sort is Sort.PAGE else ""
        return replace(row, figure=figure) if figure else row

    return list(map(with_figure, rows))


def tree_for(
    request: HttpRequest, seat: Seat, outline: Outline, current: int | None = None
) -> Tree:
    remembered = request.COOKIES.get(cookie_name(seat.campaign_id), "")
    builder = _Builder(seat, outline, current, request.GET.get("open", remembered))
    if "open" not in request.GET:  # the way to the page counts for more than what is remembered
        builder.asked = {key: 1 for key in builder.asked if key not in builder.leading}
    query = SearchQuery(request.GET.get("find", ""))
    kept = [
        (name, request.GET.get(name, "")) for name in request.GET if name not in ("open", "find")
    ]
    return Tree(
        rows=_with_progress(seat, outline, [*(builder.found(query) if query else builder.rows())]),
        address="?" + urlencode([*kept, ("open", f"{_spelled(builder.asked)}.")]),
        remembered=builder.remembered(),
        sought=query.text if query else "",
        is_browsing="browse" in request.GET,
        way_in="?" + urlencode([*kept, ("browse", 1)]),
        way_back="?" + urlencode([each for each in kept if each[0] != "browse"]),
        kept=kept,
    )
