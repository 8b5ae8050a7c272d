"""Markdown, as Obsidian writes it, to HTML that is the same for every viewer."""

import re
from collections.abc import Callable
from threading import Lock

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from notes import limits, memory, tasks
from notes.passages import has_any, public
from notes.plain_text import as_labelled, plain
from notes.references import WIKI
from notes.slots import DiceSlot, EmbedSlot, Extent, LinkSlot, Parsed, Slot, TableSlot, TagSlot
from notes.syntax import anchors, boxes, marking, marks, own_html, slotting, spans, tables
from notes.syntax.finishing import Finished
from notes.syntax.marks import BAR, CLOSES, OPENS
from notes.syntax.reading import Reading

__all__ = ["BAR", "CLOSES", "OPENS", "WIKI", "Parsed", "as_labelled", "plain"]

QUICK_STEPS = 100_000  # a parse that needs more waits for any other such

_SPECIAL = re.compile(r"([\\`*_\[\]<>#~|%&=^])")

Linker = Callable[[str, str], str]  # (name, label) -> HTML


class _Parser(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        """As typed. Decoded, it could spell one of our marks."""
        return link


def _fit_in(state: StateCore) -> None:
    """A page has one h1 of its own."""
    for token in state.tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{max(2, int(token.tag[1]))}"


_parser = _Parser("js-default", {"breaks": True})
for _syntax in (boxes, spans, own_html, slotting, tables, anchors):
    _parser.use(_syntax.plugin)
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


def _parse(typed: str, mark_secrets: bool, steps: int) -> Parsed:
    text = marks.ANY.sub("\ufffd", typed)
    budget = limits.Budget(steps)
    try:
        source, held = marking.with_tasks(text)
        source = marking.with_secrets(source) if mark_secrets else source
        source, links = WIKI.subn(lambda it: it[0].replace("\\|", "|").replace("|", BAR), source)
        budget.add_links(links)
        source = tables.with_whole_headings(source.removeprefix("\ufeff"))
        reading = Reading(held)
        html = _parser.render(source, {"budget": budget, "reading": reading})
    except limits.OverLimit as over:
        if isinstance(over, limits.OutOfSteps) and steps < limits.MAX_STEPS:
            raise
        words = marking.as_typed(text) if mark_secrets else as_labelled(text)
        as_typed = Finished(f'<pre class="as-typed">{escape(words)}</pre>', Reading())
        return Parsed(as_typed.html, fault=str(over), steps=steps - budget.steps)
    done = Finished(own_html.balanced(html) if reading.has_own_html else html, reading)
    return Parsed(
        html=done.html,
        links=len([each for each in reading.slots if isinstance(each, LinkSlot | EmbedSlot)]),
        steps=steps - budget.steps,
        slots=tuple(reading.slots),
        secret_slots=frozenset(done.secret_slots),
        parts=done.parts,
        stamp=tasks.stamp(typed) if held or mark_secrets else "",
        has_own_html=reading.has_own_html,
    )


def resolved(
    text: Parsed, fill: Callable[[Slot, bool], str], prefix: str = "", part: Extent | None = None
) -> str:
    """`fill` gives the HTML for a slot, and is told whether that is in a secret passage."""
    html = text.html[part.start : part.end] if part else text.html
    if part and text.has_own_html:
        html = own_html.balanced(html).replace("\n", "&#10;")
    return marks.SLOTS.sub(
        lambda it: fill(text.slots[int(it[1])], int(it[1]) in text.secret_slots),
        html.replace(marks.PREFIX, prefix),
    )


def render(text: str, link: Linker, mark_secrets: bool) -> SafeString:
    """For a text that belongs to no campaign, so nothing in it can be tapped but its links."""

    def fill(slot: Slot, is_secret: bool) -> str:
        match slot:
            case LinkSlot(target, label) | EmbedSlot(target, label):
                return link(target, label)
            case DiceSlot(typed) | TableSlot(typed):
                return escape(typed)
            case TagSlot(tag):
                return escape(f"#{tag}")
        return ""

    return mark_safe(resolved(parsed(text, mark_secrets), fill))


def quoted(text: str) -> str:
    """Markdown that reads as exactly this text."""
    return _SPECIAL.sub(r"\\\1", text)
