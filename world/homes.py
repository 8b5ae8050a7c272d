"""The pages that another could be put inside."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.search_text import SearchQuery
from notes.models import PageKind
from world.outline import Node, Outline, by_title

OFFERED = 60


@dataclass(frozen=True)
class Home:
    node: Node
    where: str


@dataclass(frozen=True)
class Homes:
    offered: list[Home]
    more: int


def _likeliest(outline: Outline) -> list[Node]:
    """Those that hold pages already, and then places."""
    nodes = by_title(outline.nodes.values())
    return sorted(
        nodes, key=lambda it: (not outline.count_inside(it.id), it.kind != PageKind.PLACE)
    )


def homes_for(
    outline: Outline,
    query: SearchQuery,
    for_gms_page: bool,
    moving: int | None = None,
    always: Collection[int | None] = (),
) -> Homes:
    barred = {node.id for node in outline.branch(moving)} if moving in outline.nodes else set()
    nodes = outline.titled(query) if query else outline.keep("homes", lambda: _likeliest(outline))
    fitting = [it for it in nodes if it.id not in barred and (it.is_gms or not for_gms_page)]
    shown = fitting[:OFFERED]
    shown += [
        outline.nodes[pk] for pk in {*always} - {it.id for it in shown} if pk in outline.nodes
    ]
    homes = [
        Home(node, " › ".join(each.title for each in outline.above(node.id)[-2:]))
        for node in (shown if query else by_title(shown))
    ]
    return Homes(homes, max(0, len(fitting) - OFFERED))
