"""A text with its links spelt so that they lead to the same places in an export."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from archives.vaults.export.layout import Layout
from notes import references, source
from notes.access import may_edit
from notes.links import is_linkable
from notes.lookup import nearest_reading
from notes.models import Note, Part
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
        self.is_read_by_players = note.is_shared or note.part == Part.PUBLIC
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
            if today != link.target and not self._has_a_secret_name(link, target):
                yield _Edit(link.target_start, link.target_end, link.written(today))
        elif not self.sees_the_source:
            yield from _as_words(text, link, target)

    def _has_a_secret_name(self, link: Reference, target: LinkTarget) -> bool:
        """Players read the words that were typed, and must still once the file has come back."""
        return (
            self.layout.seat.is_gm
            and self.is_read_by_players
            and self.layout.index.is_renamed(link.target, target)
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
        is_secret = not is_picture and self._has_a_secret_name(link, target)
        if is_wiki and not (link.label or is_picture) and (is_secret or not link.is_embed):
            shown = link.address.name if is_alias or is_secret else target.name
            if shown != name and is_linkable(shown):
                written += rf"\|{shown}" if _is_in_a_table(text, link) else f"|{shown}"
        yield _Edit(link.target_start, link.target_end, written)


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
