"""Markdown to HTML. Raw HTML and images are off, so users' text stays text."""

import re
from collections.abc import Callable
from html import unescape
from itertools import cycle
from threading import Lock
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from notes import limits, memory
from notes.passages import has_any, public, split
from notes.plain_text import as_labelled, plain
from notes.references import WIKI

__all__ = ["WIKI", "as_labelled", "plain"]

# These two stand in for the marks of a secret passage.
OPENS = "\ue000"
CLOSES = "\ue001"
BAR = "\ue002"  # stands in for the | of a link, which a table would take for the end of a cell

_WIKI = re.compile(WIKI.pattern.replace("|", BAR))
_PLACEHOLDER = re.compile(r'<wiki name="([^"]*)" label="([^"]*)">')
_PIECES = re.compile(f"(<[^>]*>|[{OPENS}{CLOSES}])")
_SPECIAL = re.compile(r"([\\`*_\[\]<>#~|%&])")

QUICK_STEPS = 100_000  # a parse that needs more waits for any other such

Linker = Callable[[str, str], str]  # (name, label) -> HTML


class Parsed(NamedTuple):
    html: str  # with a placeholder for each [[link]]
    links: int = 0  # how many of those
    fault: str = ""  # the limit that it is past, for which it is laid out as plain text
    steps: int = 0  # that it took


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
_parser.use(limits.enforce)
_one_at_a_time = Lock()


def parsed(text: str, mark_secrets: bool) -> Parsed:
    """Any text at all. For a reader who may not see its secrets, cut those out first."""
    mark_secrets = mark_secrets and has_any(text)
    key = memory.key("parsed", text, mark_secrets)
    try:
        return memory.recall(key, lambda: _parse(text, mark_secrets, QUICK_STEPS))
    except limits.OutOfSteps:
        pass
    with _one_at_a_time:  # many at once would crowd out the taps, and add up in memory
        return memory.recall(key, lambda: _parse(text, mark_secrets, limits.MAX_STEPS))


def fault(text: str, keeps_secrets: bool) -> str:
    """The limit that it is past for any of its readers, or nothing."""
    found = parsed(text, keeps_secrets).fault
    return found or (parsed(public(text), False).fault if keeps_secrets else "")


def steps_for(text: str) -> int:
    """What it takes to lay out a GM's text, for the GM and for players."""
    steps = parsed(text, mark_secrets=True).steps
    return steps + parsed(public(text), mark_secrets=False).steps if has_any(text) else steps


def _parse(text: str, mark_secrets: bool, steps: int) -> Parsed:
    text = text.replace(OPENS, "").replace(CLOSES, "").replace(BAR, "")
    source, links = WIKI.subn(lambda it: it[0].replace("\\|", "|").replace("|", BAR), text)
    budget = limits.Budget(steps)
    try:
        budget.add_links(links)
        html = _parser.render(_with_marks(source) if mark_secrets else source, {"budget": budget})
    except limits.OverLimit as over:
        if isinstance(over, limits.OutOfSteps) and steps < limits.MAX_STEPS:
            raise
        words = _with_marks(text) if mark_secrets else as_labelled(text)
        as_typed = _finished(f'<pre class="as-typed">{escape(words)}</pre>')
        return Parsed(as_typed, fault=str(over), steps=steps - budget.steps)
    return Parsed(_finished(html.replace(BAR, "|")), links, steps=steps - budget.steps)


def _with_marks(text: str) -> str:
    first, *rest = split(text)
    return first + "".join(mark + part for mark, part in zip(cycle(OPENS + CLOSES), rest))


def _finished(html: str) -> str:
    """A live page's frames lose their line breaks and indentation."""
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


def resolved(text: Parsed, link: Linker) -> str:
    return _PLACEHOLDER.sub(lambda it: link(unescape(it[1]), unescape(it[2])), text.html)


def render(text: str, link: Linker, mark_secrets: bool) -> SafeString:
    return mark_safe(resolved(parsed(text, mark_secrets), link))


def quoted(text: str) -> str:
    """Markdown that reads as exactly this text."""
    return _SPECIAL.sub(r"\\\1", text)
