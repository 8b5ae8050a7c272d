"""Where a page is mentioned, each with the words around the link."""

import re
from copy import copy
from dataclasses import dataclass

from django.db.models import Q

from notes import access, memory, passages, plain_text
from notes.links import LinkIndex, with_links
from notes.models import Link, Note
from notes.references import references
from notes.targets import LinkTarget
from world.outline import Outline

SHOWN = 5
AROUND = 9  # words on each side
REACH = 2000  # characters on each side, far more than those words take
HERE = "\ue0ff"  # stands in for the link

_ICONS = {"scene": "clapperboard", "character": "user"}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


@dataclass(frozen=True)
class Quote:
    before: str
    link: str
    after: str
    is_secret: bool


@dataclass(frozen=True)
class Mention:
    home: LinkTarget
    icon: str
    quote: Quote | None  # none if only a property mentions it


@dataclass(frozen=True)
class Mentions:
    first: list[Mention]
    total: int


def _line(text: str, spellings: list[str], keeps_secrets: bool) -> tuple[str, str, bool]:
    """The first line with such a link, the link's label, and whether the line has any secret."""
    found = next((each for each in references(text) if each.spelling in spellings), None)
    if found is None:
        return "", "", False
    before = text[max(0, found.start - REACH) : found.start].rpartition("\n")[2]
    after = text[found.end : found.end + REACH].partition("\n")[0]
    start = found.start - len(before)
    end = found.end + len(after)
    is_secret = keeps_secrets and any(a < end and start < b for a, b in passages.ranges(text))
    return HERE.join(each.replace(HERE, "") for each in (before, after)), found.label, is_secret


def _quote(index: LinkIndex, note: Note, target: LinkTarget) -> Quote | None:
    links: list[Link] = vars(note)["fetched_links"]
    near = (link for link in links if link.target in (target.id, None) and not link.past)
    spellings = sorted(
        link.spelling
        for link in near
        if (to := index.leads_to(link.spelling, link.kind, link.target)) and to.url == target.url
    )
    keeps_secrets = index.seat.is_gm and note.is_gms
    known = memory.key("mention", note.text, spellings, index.seat.is_gm, note.is_gms)
    line, label, is_secret = memory.recall(
        known, lambda: _line(index.text(note), spellings, keeps_secrets)
    )
    part = copy(note)
    part.text = line
    before, found, after = plain_text.plain(index.as_shown(part)).partition(HERE)
    if not found:
        return None
    return Quote(_ending(before), label or target.name, _beginning(after), is_secret)


def _ending(text: str) -> str:
    words = re.split(r"\s+", _SENTENCE_END.split(text)[-1].lstrip())
    return " ".join(["…", *words[-AROUND:]] if len(words) > AROUND else words)[-200:]


def _beginning(text: str) -> str:
    words = re.split(r"\s+", _SENTENCE_END.split(text)[0].rstrip())
    return " ".join([*words[:AROUND], "…"] if len(words) > AROUND else words)[:200]


def mentions_of(index: LinkIndex, outline: Outline, note: Note) -> Mentions:
    homes = index.backlinks("note", note.pk)
    if not homes:
        return Mentions([], 0)
    target = LinkTarget("note", note.pk, note.title, "note", note.campaign_id)
    wanted = Q()
    for home in homes[:SHOWN]:
        wanted |= Q(pk=home.id) if home.kind == "note" else Q(kind=home.kind, subject=home.id)
    texts = access.readable(index.seat).filter(wanted).defer("folded", "folded_secrets")
    quotes: dict[tuple[str, int], Quote] = {}
    for each in with_links(texts.order_by("pk")):
        if quote := _quote(index, each, target):
            quotes.setdefault((each.kind or "note", each.subject or each.pk), quote)
    first = []
    for home in homes[:SHOWN]:
        node = outline.nodes.get(home.id) if home.kind == "note" else None
        icon = node.icon if node else _ICONS.get(home.kind, "file-text")
        first.append(Mention(home, icon, quotes.get((home.kind, home.id))))
    return Mentions(first, len(homes))
