"""Markdown to HTML. Raw HTML and images are off, so users' text stays text."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from itertools import cycle

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from notes.passages import MARK, split

WIKI = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
# These two stand in for the marks of a secret passage.
OPENS = "\ue000"
CLOSES = "\ue001"
BAR = "\ue002"  # stands in for the | of a link, which a table would take for the end of a cell

_WIKI = re.compile(WIKI.pattern.replace("|", BAR))
_PLACEHOLDER = re.compile(r'<wiki name="([^"]*)" label="([^"]*)">')
_PIECES = re.compile(f"(<[^>]*>|[{OPENS}{CLOSES}])")
_SPECIAL = re.compile(r"([\\`*_\[\]<>#~|%&])")

Linker = Callable[[str, str], str]  # (name, label) -> HTML


def _wiki(state: StateInline, silent: bool) -> bool:
    match = _WIKI.match(state.src, state.pos, state.posMax)
    if match is None or OPENS in match[0] or CLOSES in match[0]:
        return False
    if not silent:
        name = escape(match[1].strip())
        label = escape((match[2] or "").strip())
        state.push("html_inline", "", 0).content = f'<wiki name="{name}" label="{label}">'
    state.pos = match.end()
    return True


def _fit_in(state: StateCore) -> None:
    """A page has one h1 of its own, and its policy forbids the styles that align a table."""
    for token in state.tokens:
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = f"h{min(6, max(2, int(token.tag[1])))}"


_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
_parser.inline.ruler.before("link", "wiki", _wiki)
_parser.core.ruler.push("fit_in", _fit_in)


@lru_cache(maxsize=256)
def _parsed(text: str, mark_secrets: bool) -> str:
    text = text.replace(OPENS, "").replace(CLOSES, "").replace(BAR, "")
    text = WIKI.sub(lambda it: it[0].replace("\\|", "|").replace("|", BAR), text)
    if mark_secrets:
        first, *rest = split(text)
        text = first + "".join(mark + part for mark, part in zip(cycle(OPENS + CLOSES), rest))
    html: str = _parser.render(text).replace(BAR, "|")
    # A live page's frames lose their line breaks and indentation.
    return _marked(html).replace("<p></p>\n", "").replace("\n", "&#10;")


def _marked(html: str) -> str:
    """Piece by piece, since a passage can begin in one paragraph and end in another."""
    pieces = []
    secret = False
    for piece in _PIECES.split(html):
        if piece in (OPENS, CLOSES):
            secret = piece == OPENS
        elif secret and piece.strip() and (piece.startswith("<wiki") or piece[0] != "<"):
            pieces.append(f'<mark class="secret">{piece}</mark>')
        else:
            pieces.append(piece)
    return "".join(pieces).replace("<p><br>\n", "<p>").replace("<br>\n</p>", "</p>")


def render(text: str, link: Linker, mark_secrets: bool) -> SafeString:
    html = _parsed(text, mark_secrets)
    return mark_safe(_PLACEHOLDER.sub(lambda it: link(unescape(it[1]), unescape(it[2])), html))


def as_labelled(text: str) -> str:
    """With each link as its reader sees it."""
    return WIKI.sub(lambda it: it[2] or it[1], text)


def plain(text: str) -> str:
    """Near enough for a list or a search result, and far cheaper than parsing."""
    text = as_labelled(text.replace(MARK, ""))
    text = re.sub(r"(?m)^[ \t]*(?:#+|[-*>])[ \t]+|(?<!\\)[*`]+", "", text)
    text = re.sub(r"(?m)^[-:| \t]+$|(?<!\\)\|", " ", text)
    return re.sub(r"\\(\W|_)", r"\1", text)


def quoted(text: str) -> str:
    """Markdown that reads as exactly this text."""
    return _SPECIAL.sub(r"\\\1", text)
