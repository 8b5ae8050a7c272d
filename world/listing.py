"""The pages that have some words, a tag, a kind or a parent."""

import json
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import HttpRequest

from campaigns.search_text import SearchQuery, name_order
from campaigns.web.responses import number_in
from notes import access, memory, search
from notes.links import LinkIndex
from notes.models import PageKind
from world import kinds
from world.outline import Node, Outline

PAGE_LENGTH = 60
MOST_TAGS = 30  # that are offered, the commonest first


@dataclass(frozen=True)
class Filter:
    words: SearchQuery
    tag: str
    kind: PageKind | None
    inside: Node | None

    @classmethod
    def of(cls, request: HttpRequest, outline: Outline) -> "Filter":
        return cls(
            words=SearchQuery(request.GET.get("q", "")),
            tag=request.GET.get("tag", ""),
            kind=kinds.named(request.GET.get("kind", "")),
            inside=outline.nodes.get(number_in(request, "inside") or 0),
        )

    def __bool__(self) -> bool:
        return bool(self.words or self.tag or self.kind or self.inside)


def tagged(index: LinkIndex, outline: Outline) -> dict[str, set[int]]:
    """Tags lie behind the texts, so they are read again only when a page has changed."""

    def read() -> dict[str, set[int]]:
        found = defaultdict(set)
        columns = (Cast(name, TextField()) for name in ("tags", "text_tags"))
        for pk, given, in_text in access.titled(index.seat).values_list("pk", *columns):
            for tag in json.loads(given) + json.loads(in_text):
                found[tag].add(pk)
        return dict(found)

    return outline.keep("tags", read)


def offered_tags(index: LinkIndex, outline: Outline, chosen: str) -> list[str]:
    pages = tagged(index, outline)

    def commonest() -> list[str]:
        return sorted(pages, key=lambda tag: (-len(pages[tag]), tag))[:MOST_TAGS]

    offered = {*outline.keep("commonest tags", commonest), *({chosen} & pages.keys())}
    return sorted(offered, key=name_order)


def _with_words(index: LinkIndex, outline: Outline, words: SearchQuery) -> set[int]:
    """A search reads every text, so it is run again only when a page or a name has changed."""

    def find() -> tuple[int, ...]:
        found = search.matching(index, access.titled(index.seat), words)
        return tuple(found.values_list("pk", flat=True))

    names = [index.targets_of(kind).names for kind in ("character", "scene")]
    return set(memory.recall(memory.key("world search", outline.key, words.words, names), find))


def listed(index: LinkIndex, outline: Outline, wanted: Filter) -> list[Node]:
    """What lies inside a page goes by name, and anything else with the newest first."""
    nodes = outline.inside(wanted.inside.id) if wanted.inside else outline.newest_first()
    if wanted.kind:
        nodes = [node for node in nodes if node.kind == wanted.kind]
    if wanted.tag:
        ids = tagged(index, outline).get(wanted.tag, set())
        nodes = [node for node in nodes if node.id in ids]
    if wanted.words:
        ids = _with_words(index, outline, wanted.words)
        nodes = [node for node in nodes if node.id in ids]
    return nodes
