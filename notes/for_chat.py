"""A text as Markdown that any chat takes.

It is made from the page that its reader would see, and never from the source. So it has no secret,
no comment, no picture's name, and no link's target behind the link's words.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.html import escape

from campaigns.access import the_table
from campaigns.models import Seat
from notes import references
from notes.links import LinkIndex
from notes.models import Note
from notes.showing import Taps, WordsOnly
from notes.slots import EmbedSlot, LinkSlot, TagSlot
from notes.targets import LinkTarget

if TYPE_CHECKING:
    from markdownify import MarkdownConverter

DISCORD_LENGTH = 2000  # of one message


@dataclass
class Unlinked(WordsOnly):
    """For where none of Countup's addresses work."""

    def link(self, slot: LinkSlot) -> str:
        return escape(slot.label if references.is_picture(slot.target) else self.words(slot))

    def tag(self, slot: TagSlot) -> str:
        return escape(f"#{slot.tag}")

    def picture(self, slot: EmbedSlot, target: LinkTarget) -> str:
        return ""

    def missing_picture(self, slot: EmbedSlot) -> str:
        return ""


def reader_for(seat: Seat) -> LinkIndex:
    """A GM's copy has only what every player could read of the text."""
    return LinkIndex(the_table(seat.campaign) if seat.is_gm else seat)


def markdown_of(index: LinkIndex, note: Note) -> str:
    html = Unlinked.of(index, note, index.parsed(note), Taps.NOTHING).html()
    return re.sub(r"\n{3,}", "\n\n", _converter().convert(html)).strip()


def with_title(index: LinkIndex, note: Note) -> str:
    title = _converter().convert(f"<h1>{escape(note.title)}</h1>").strip()
    return f"{title}\n\n{markdown_of(index, note)}".strip()


@cache
def _converter() -> "MarkdownConverter":
    from markdownify import MarkdownConverter  # here, as most runs of the server never need it

    usual: Any = MarkdownConverter

    class Converter(usual):  # type: ignore[misc]
        def convert_a(self, element: Any, text: str, parent_tags: set[str]) -> str:
            is_outside = element.get("href", "").startswith(("http://", "https://"))
            return super().convert_a(element, text, parent_tags) if is_outside else text

        def convert_span(self, element: Any, text: str, parent_tags: set[str]) -> str:
            if "task-box" in element.get("class", ()):
                return "☑ " if element.get("aria-label") == "Done" else "☐ "
            return f" ({text})" if "aside" in element.get("class", ()) else text

        def convert_div(self, element: Any, text: str, parent_tags: set[str]) -> str:
            classes = set(element.get("class", ()))
            if classes & {"callout", "embed"}:
                return str(self.convert_blockquote(element, text, parent_tags))
            if classes & {"callout-title", "embed-title"}:
                text = f"**{text.strip()}**"
            return str(super().convert_div(element, text, parent_tags))

        convert_details = convert_summary = convert_div

    return Converter(heading_style="atx", bullets="-", escape_misc=True, strip=["img"])


def length_of(text: str) -> int:
    """As a chat written in JavaScript counts it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def in_parts(text: str, most: int = DISCORD_LENGTH) -> list[str]:
    """Cut between paragraphs if it can be, or else between lines, or words."""
    parts = []
    while length_of(text) > most:
        fits = text[:most].encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")
        gaps = (fits.rfind(gap, most // 3) for gap in ("\n\n", "\n", " "))
        cut = next((place for place in gaps if place > 0), len(fits.rstrip("\\")) or len(fits))
        parts.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [part for part in (*parts, text) if part]
