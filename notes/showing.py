"""Fills a parsed text's slots for one viewer.

A link to something secret, or an embed of it, looks just like one of nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, assert_never
from urllib.parse import quote, urlencode
from zlib import crc32

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.templatetags.icons import icon
from notes import controls, limits, markup, plain_text, references, slots
from notes.access import may_edit
from notes.lookup import PICTURE, nearest_reading
from notes.models import Audience, Note, Part
from notes.slots import EmbedSlot, Extent, LinkSlot, Parsed, Slot
from notes.syntax.anchors import anchor
from notes.targets import LinkTarget

if TYPE_CHECKING:
    from notes.links import LinkIndex

# For all the embeds of one text. Past any of these, an embed is a link.
MAX_EMBEDS = 100
MAX_DEPTH = 3
MAX_EMBEDDED = 500_000  # characters of HTML
SLOT_LENGTH = 200  # about as many as a slot comes to

SMALL_WIDTH = 640  # of a picture's small size

_FILE = re.compile(r"(?i)\.(?:pdf|mp[34]|wav|ogg|m4a|flac|webm|mov|canvas|base|excalidraw)(?:#|$)")


class Taps(IntEnum):
    """What can be tapped in a text, besides its links. Each allows all before it."""

    NOTHING = 0
    DICE = 1
    EVERYTHING = 2  # which needs a text that is saved


@dataclass
class _Embedded:
    """What the embeds of one text have used."""

    count: int = 0
    length: int = 0
    texts: dict[int, Parsed] = field(default_factory=dict)


def id_prefix(kind: str, pk: int | None, part: str = "") -> str:
    return f"{kind}-{pk or 0}-" if part in ("", "notes") else f"{kind}-{pk}{part}-"


@dataclass
class Showing:
    index: LinkIndex
    note: Note
    parsed: Parsed
    prefix: str
    taps: Taps
    part: Extent | None = None
    around: tuple[tuple[int, Extent | None], ...] = ()  # the texts that it is embedded in
    is_secret: bool = False  # where it is embedded
    embedded: _Embedded = field(default_factory=_Embedded)
    reveal_url: str = ""  # for a text that is kept outside a note

    @classmethod
    def of(cls, index: LinkIndex, note: Note, parsed: Parsed, taps: Taps) -> Showing:
        """A text that is not a saved note's has no id of its own, so its words name it."""
        prefix = id_prefix(note.kind or "note", note.subject or note.pk, note.part)
        if taps is not Taps.EVERYTHING:
            prefix = id_prefix("text", crc32(parsed.html.encode()))
        return cls(index, note, parsed, prefix, taps)

    @cached_property
    def follow(self) -> Callable[[str], LinkTarget | None]:
        return self.index.follower(self.note)

    @cached_property
    def _controls(self) -> controls.Controls:
        return controls.Controls(self.note, self.parsed.stamp, self.prefix)

    @property
    def _may_edit(self) -> bool:
        return may_edit(self.index.seat, self.note)

    def html(self) -> str:
        if not self.around:
            self._fetch_embedded()
        return markup.resolved(self.parsed, self._fill, self.prefix, self.part)

    def _fetch_embedded(self) -> None:
        """A level at a time, so that the number of queries does not grow with the embeds."""
        level = [(self.note, self.parsed)]
        texts = self.embedded.texts
        steps = 0
        for _ in range(MAX_DEPTH):
            wanted = (pk for note, text in level for pk in self._embedded_in(note, text))
            ids = [pk for pk in dict.fromkeys(wanted) if pk not in texts]
            level = []
            for pk, note in self.index.notes(ids[: MAX_EMBEDS - len(texts)]).items():
                if steps > limits.MAX_STEPS:
                    return
                texts[pk] = self.index.parsed(note)
                steps += texts[pk].steps
                level.append((note, texts[pk]))

    def _embedded_in(self, note: Note, text: Parsed) -> list[int]:
        follow = self.follow if note is self.note else self.index.follower(note)
        targets = (follow(each.target) for each in text.slots if isinstance(each, EmbedSlot))
        return [each.id for each in targets if each and each.kind == "note"]

    def _fill(self, slot: Slot, is_secret: bool) -> str:
        match slot:
            case LinkSlot():
                return self.link(slot)
            case EmbedSlot():
                return self._embed(slot, is_secret)
            case slots.IconSlot(name):
                return icon(name)
            case slots.TagSlot():
                return self.tag(slot)
            case slots.DiceSlot() | slots.TableSlot() | slots.TaskSlot() | slots.RevealSlot():
                return self._control(
                    slot, self.index.seat.is_gm and (is_secret or self._is_gms_alone)
                )
        assert_never(slot)

    def tag(self, slot: slots.TagSlot) -> str:
        url = reverse("notes", args=[self.index.seat.campaign_id])
        html = '<a class="hashtag" href="{}?{}">#{}</a>'
        return format_html(html, url, urlencode({"tag": slot.tag.lower()}), slot.tag)

    def _control(
        self,
        slot: slots.DiceSlot | slots.TableSlot | slots.TaskSlot | slots.RevealSlot,
        is_secret: bool,
    ) -> str:
        is_live = self.taps is Taps.EVERYTHING
        is_editable = is_live and self._may_edit and not self.around
        match slot:
            case slots.DiceSlot() if self.taps >= Taps.DICE:
                return self._controls.dice(slot, is_secret)
            case slots.TableSlot() if is_live and (self._may_edit or not self.note.subject):
                return self._controls.table(slot, is_secret)
            case slots.TaskSlot() if is_editable:
                return self._controls.task(slot)
            case slots.RevealSlot() if is_editable or (self.reveal_url and not self.around):
                return self._controls.reveal(slot, self.reveal_url)
        return controls.still(slot)

    @property
    def _is_gms_alone(self) -> bool:
        """Not every player reads it here, so what the GM rolls from it is secret."""
        is_read = self.note.audience == Audience.EVERYONE or self.note.part == Part.PUBLIC
        return self.is_secret or not is_read or self.taps is not Taps.EVERYTHING

    def words(self, slot: LinkSlot) -> str:
        target = self.follow(slot.target)
        if slot.label or target is None or self.index.is_alias(slot.target, target):
            return slot.label or plain_text.label_of(slot.target, with_folders=target is None)
        return plain_text.with_part(target.name, nearest_reading(slot.target, target.name)[1].part)

    def link(self, slot: LinkSlot) -> str:
        target = self.follow(slot.target)
        words = self.words(slot)
        if target and target.kind == PICTURE:
            return format_html('<a href="{}">{}</a>', target.url, words)
        if target:
            url = target.url
            if part := nearest_reading(slot.target, target.name)[1].part:
                url += f"#{id_prefix(target.kind, target.id)}{quote(anchor(part))}"
            html = '<a href="{}" data-preview="{}/{}">{}</a>'
            return format_html(html, url, target.kind, target.id, words)
        if references.is_own_part(slot.target):
            return self.own_link(slot.target, words)
        if references.is_picture(slot.target):
            return escape(words if self._may_edit else slot.label)
        if not self._may_edit or _FILE.search(slot.target):
            return escape(words)
        name = plain_text.label_of(references.without_part(slot.target))
        url = reverse("new_note", args=[self.index.seat.campaign_id])
        html = '<a class="missing" href="{}?{}" title="Create “{}”">{}</a>'
        return format_html(html, url, urlencode({"title": name}), name, words)

    def own_link(self, typed: str, words: str) -> str:
        if anchor(typed) not in self.parsed.parts:
            return escape(words)
        home = self.index.home_of(self.note) if self.around else None
        start = f"{home.url}#{id_prefix(home.kind, home.id)}" if home else f"#{self.prefix}"
        return format_html('<a href="{}{}">{}</a>', start, quote(anchor(typed)), words)

    def _embed(self, slot: EmbedSlot, is_secret: bool) -> str:
        target = self.follow(slot.target)
        if target and target.kind == PICTURE:
            return self.picture(slot, target)
        if target is None and references.is_picture(slot.target):
            return self.missing_picture(slot)
        link = LinkSlot(slot.target, slot.label)
        if slot.is_in_link:
            return escape(self.words(link))
        inner = self._inner(slot, target, is_secret)
        if inner is None:
            return self.link(link)
        html = SafeString(inner.html())
        if inner.part and inner.part.is_secret:
            html = format_html('<div class="secret passage">{}</div>', html)
        is_unshared = self.note.is_shared and inner.note.is_gms and self.index.seat.is_gm
        who = ""
        if is_unshared and inner.note.audience != Audience.EVERYONE:
            label = inner.note.get_audience_display()
            who = format_html(' <span class="chip secret">{} {}</span>', icon("eye-off"), label)
        return format_html(
            '<div class="embed"><div class="embed-title">{}{}</div>{}</div>',
            SafeString(self.link(link)),
            who,
            html,
        )

    def _inner(self, slot: EmbedSlot, target: LinkTarget | None, is_secret: bool) -> Showing | None:
        if target and target.kind == "note" and target.id in self.embedded.texts:
            note, text = self.index.notes([target.id])[target.id], self.embedded.texts[target.id]
            typed = nearest_reading(slot.target, target.name)[1].part
        elif target is None and references.is_own_part(slot.target):
            note, text, typed = self.note, self.parsed, slot.target
        else:
            return None
        part = text.parts.get(anchor(typed)) if typed else None
        around = (*self.around, (self.note.pk, self.part))
        if (typed and not part) or (note.pk, part) in around or len(around) > MAX_DEPTH:
            return None
        used = self.embedded
        length = part.end - part.start if part else len(text.html)
        if used.count >= MAX_EMBEDS or used.length > MAX_EMBEDDED:
            return None
        used.count += 1
        used.length += length + SLOT_LENGTH * len(text.slots_in(part))
        return replace(
            self,
            note=note,
            parsed=text,
            prefix=f"{self.prefix}in_{used.count}-",
            part=part,
            around=around,
            is_secret=is_secret or self._is_gms_alone,
        )

    def missing_picture(self, slot: EmbedSlot) -> str:
        if not self._may_edit:
            return ""
        html = '<span class="no-picture">{}No picture is called “{}”</span>'
        return format_html(html, icon("image"), references.address(slot.target).name)

    def picture(self, slot: EmbedSlot, target: LinkTarget) -> str:
        """The name of its file may be a secret, so only its label describes it."""
        own_width, own_height = self.index.targets_of(PICTURE).sizes.get(target.id, (0, 0))
        width = slot.width or own_width
        height = slot.height or (round(width * own_height / own_width) if own_width else 0)
        is_small = 0 < max(width, height) <= SMALL_WIDTH // 2 or (
            0 < max(own_width, own_height) <= SMALL_WIDTH
        )
        small = reverse("small_picture", args=[target.campaign, target.id])
        sizes = "".join(
            f' {name}="{value}"' for name, value in (("width", width), ("height", height)) if value
        )
        image = format_html(
            '<img src="{}" alt="{}"{} loading="lazy">',
            small if is_small else target.url,
            slot.label,
            SafeString(sizes),
        )
        if slot.is_in_link:
            return image
        html = '<a class="picture" href="{}" aria-label="{}">{}</a>'
        return format_html(html, target.url, f"Open {slot.label or 'the picture'} large", image)


class WordsOnly(Showing):
    """A link is its words. An embed of something that the reader may not open is left out."""

    def link(self, slot: LinkSlot) -> str:
        return escape(self.words(slot))

    def _embed(self, slot: EmbedSlot, is_secret: bool) -> str:
        is_known = self.follow(slot.target) or slot.target.startswith("#")
        return super()._embed(slot, is_secret) if is_known else ""
