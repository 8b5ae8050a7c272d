"""A text with its links spelt so that they lead to the same places in an export."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from archives.vaults.export.layout import Layout
from notes import markup, plain_text, references, source
from notes.access import may_edit
from notes.exposure import may_be_read
from notes.links import is_linkable
from notes.lookup import nearest_reading
from notes.models import Note
from notes.references import Reference, Syntax
from notes.targets import LinkTarget


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class Respelling:
    """Someone who may not edit the note gets what its page shows, and not how that was typed."""

    def __init__(self, layout: Layout, note: Note) -> None:
        self.layout = layout
        self.path = layout.notes[note.pk]
        self.follow: Callable[[str], LinkTarget | None] = layout.index.follower(note)
        self.is_read_by_players = may_be_read(note)
        self.note_is_gms = note.is_gms
        self.sees_the_source = may_edit(layout.seat, note)

    def of(self, text: str) -> str:
        edits = [it for each in references.references(text) for it in self._edits(text, each)]
        if not self.sees_the_source and "<!--" in text:
            comments = source.COMMENT.finditer(source.without_fences(text))
            edits += [_Edit(*each.span(), "") for each in comments]
        pieces = []
        place = 0
        for edit in sorted(edits, key=lambda each: (each.start, -each.end)):
            if edit.start >= place:
                pieces += [text[place : edit.start], edit.text]
                place = edit.end
        return "".join([*pieces, text[place:]])

    def _edits(self, text: str, link: Reference) -> Iterator[_Edit]:
        target = self.follow(link.target)
        if target is None and references.is_own_part(link.target):
            return
        name = self.layout.link_to(target.kind, target.id) if target else ""
        if target and name:
            yield from self._to_file(text, link, target, name)
        elif target and self.sees_the_source and is_linkable(target.name):
            today = self.layout.index.todays_target(link.target, target)
            if today != link.target and not self._is_secret(target):
                yield _Edit(link.target_start, link.target_end, link.written(today))
        elif not self.sees_the_source:
            yield from _as_words(text, link, target)

    def _is_secret(self, target: LinkTarget) -> bool:
        """Players read the words that were typed, and must still once the file has come back."""
        return (
            self.layout.seat.is_gm
            and self.is_read_by_players
            and self.layout.players_index.target(target.kind, target.id) is None
        )

    def _to_file(
        self, text: str, link: Reference, target: LinkTarget, name: str
    ) -> Iterator[_Edit]:
        path = self.layout.targets[target.kind, target.id]
        if self.layout.resolver.surely(link.target.partition("#")[0], self.path) == path:
            return
        is_alias = self.layout.index.is_alias(link.target, target)
        if is_alias and self.is_read_by_players and self.note_is_gms:
            return  # respelt, it would tell them whose alias that is once the file has come back
        is_wiki = link.syntax is Syntax.WIKI
        is_picture = target.kind == "picture"
        part = nearest_reading(link.target, target.name)[1].part
        typed = name if is_wiki or is_picture or name.endswith(".md") else f"{name}.md"
        written = link.written(f"{typed}#{part}" if part else typed)
        words = ""
        if not (is_picture or _has_words(link)):
            if self._is_secret(target):
                words = plain_text.label_of(link.target, with_folders=True)
            elif is_alias or name != target.name:
                words = plain_text.with_part(link.address.name if is_alias else target.name, part)
        if words and is_wiki:
            label = re.sub(r"[\[\]|]|%(?=%)", "", words)
            written += rf"\|{label}" if _is_in_a_table(text, link) else f"|{label}"
        elif words:
            yield from _labelled(text, link, words)
        yield _Edit(link.target_start, link.target_end, written)


def _has_words(link: Reference) -> bool:
    """An embed's label may be only its size."""
    return bool(references.SIZE.sub("", link.label).strip() if link.is_embed else link.label)


def _labelled(text: str, link: Reference, words: str) -> Iterator[_Edit]:
    """A definition's words stand where it is used, and an <img> has no place for any."""
    opening = "![" if link.is_embed else "["
    if text.startswith(f"{opening}{link.label}](", link.start):
        start = link.start + len(opening)
        yield _Edit(start, start + len(link.label), markup.quoted(words))


def _is_in_a_table(text: str, link: Reference) -> bool:
    return text[text.rfind("\n", 0, link.start) + 1 : link.start].lstrip("> \t").startswith("|")


def _as_words(text: str, link: Reference, target: LinkTarget | None) -> Iterator[_Edit]:
    """For a link with no file to lead to. Its folders, or a picture's name, may be secrets."""
    if link.is_embed or (link.is_picture and not link.label):
        yield _Edit(link.start, link.end, "")
    elif link.syntax is Syntax.WIKI:
        name = target.name if target else link.address.name
        yield _Edit(link.start, link.end, link.label or f"[[{name}]]")
    elif link.label:
        yield _Edit(link.start, link.start + 1, "")
        yield _Edit(link.start + 1 + len(link.label), link.end, "")
    else:
        yield _Edit(link.start, link.end, "")
