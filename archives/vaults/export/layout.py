"""Where each note and picture goes in an export, from only what its seat may know."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, count

from django.db.models import BinaryField, Value
from django.db.models.functions import Coalesce, Substr

from archives.vaults import kinds
from archives.vaults.files import is_hidden
from archives.vaults.resolving import Resolver
from archives.vaults.safe_names import CHARACTERS, PICTURES, SCENES, linkable_name
from campaigns import images
from campaigns.models import Role, Seat
from maps.models import Pin
from notes import pictures
from notes.access import readable, titled
from notes.links import LinkIndex
from notes.models import PageKind, Part
from notes.nesting import Nesting
from notes.targets import LinkTarget
from people.models import Relation

_SHOWN_BY_OBSIDIAN = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".avif")
_PART_ENDINGS: dict[str, str] = {
    Part.ALOUD: " (read aloud)",
    Part.PUBLIC: " (what the table knows)",
}


class Layout:
    """A note lies beside the folder of those inside it, under the folder of its topmost's kind."""

    def __init__(self, index: LinkIndex) -> None:
        self.index = index
        self.seat = index.seat
        self.notes: dict[int, str] = {}
        self.titles: dict[int, str] = {}
        self.parents: dict[int, int] = {}
        self.targets: dict[tuple[str, int], str] = {}  # by a link's kind and id
        self.stand_ins: dict[str, LinkTarget] = {}  # by their paths
        self.used_pictures: set[int] = set()
        self._named_pictures: set[int] = set()
        self._taken = {
            f"{it}/{it}".casefold() for it in (*kinds.FOLDERS.values(), CHARACTERS, SCENES)
        }
        self._place_notes()
        self._place_texts()
        if self.seat.is_gm:
            self._place_stand_ins()
        self._place_pictures()
        self.resolver = Resolver({*self.notes.values(), *self.targets.values()})

    @cached_property
    def players_index(self) -> LinkIndex:
        """What every player knows of."""
        anyone = Seat(pk=0, role=Role.PLAYER, campaign=self.seat.campaign)
        anyone.previewed = True
        return LinkIndex(anyone)

    def _free(self, folder: str, title: str, suffix: str = ".md") -> str:
        """Some systems take no notice of capitals, and a folder may get the same name."""
        name = linkable_name(title)
        stem = f"{folder}/_{name}" if is_hidden(name) else f"{folder}/{name}"
        for each in chain([stem], (f"{stem} {number}" for number in count(2))):
            names = {(each + suffix).casefold()}
            names |= {each.casefold()} if suffix == ".md" else set()
            if self._taken.isdisjoint(names):
                break
        self._taken |= names
        return each + suffix

    def _place_notes(self) -> None:
        nesting = Nesting.of(self.seat.campaign_id)
        rows = titled(self.seat).order_by("pk").values_list("pk", "title", "page_kind")
        page_kinds = {pk: PageKind(kind) for pk, _, kind in rows}
        self.titles = {pk: title for pk, title, _ in rows}
        children = defaultdict(list)
        for pk in page_kinds:
            children[next((it for it in nesting.above(pk) if it in page_kinds), None)].append(pk)
        for top in chain(children[None], page_kinds):  # any that is left stands in a ring
            pending = [(top, kinds.FOLDERS[page_kinds[top]], 0)]
            for pk, folder, parent in pending:
                if pk not in self.notes:
                    path = self.notes[pk] = self._free(folder, self.titles[pk])
                    self.targets["note", pk] = path
                    self.parents |= {pk: parent} if parent else {}
                    pending += [(child, path.removesuffix(".md"), pk) for child in children[pk]]

    def _place_texts(self) -> None:
        """Those about a scene or a character, to the first of which its links lead."""
        texts = readable(self.seat).exclude(subject=None).exclude(text="").order_by("pk")
        rows = texts.values_list("pk", "kind", "subject", "part")
        for pk, kind, subject, part in sorted(rows, key=lambda row: row[3] != Part.NOTES):
            if home := self.index.target(kind, subject):
                self.titles[pk] = home.name + _PART_ENDINGS.get(part, "")
                folder = CHARACTERS if kind == "character" else SCENES
                self.notes[pk] = self._free(folder, self.titles[pk])
                self.targets.setdefault((kind, home.id), self.notes[pk])

    def _place_stand_ins(self) -> None:
        """An empty file for each character who has no text, but a pin or a relation."""
        relations = Relation.objects.filter(campaign=self.seat.campaign_id)
        pins = Pin.objects.filter(map__campaign=self.seat.campaign_id)
        rows = (
            *relations.values_list("from_character", "to_character"),
            *pins.values_list("character"),
        )
        for pk in sorted({pk for row in rows for pk in row if pk}):
            character = self.index.target("character", pk)
            if character and ("character", pk) not in self.targets:
                path = self.targets["character", pk] = self._free(CHARACTERS, character.name)
                self.stand_ins[path] = character

    def _place_pictures(self) -> None:
        """A picture keeps its name, and so its links, though it is stored as a JPEG or a WebP."""
        start = Substr(Coalesce("full", "jpeg"), Value(1), Value(16), output_field=BinaryField())
        rows = pictures.visible(self.seat).order_by("pk")
        for pk, name, added_by, head in rows.values_list("pk", "name", "added_by", start):
            known_as = pictures.access.name_for(self.seat, pk, name, added_by)
            stem, suffix = posixpath.splitext(known_as)
            if known_as != name or suffix.lower() not in _SHOWN_BY_OBSIDIAN:
                suffix = images.suffix(bytes(head))
            self.targets["picture", pk] = self._free(PICTURES, stem, suffix)
            if known_as == name:
                self._named_pictures.add(pk)

    def link_to(self, kind: str, pk: int | None) -> str:
        """What to put between [[ and ]]: its name, or its path if another has that name too."""
        path = self.targets.get((kind, pk or 0))
        if path is None:
            return ""
        if kind == "picture" and pk:
            self.used_pictures.add(pk)
        whole = path if path.lower().endswith(".md.md") else path.removesuffix(".md")
        name = posixpath.basename(whole)
        return name if self.resolver.surely(name, "") == path else whole

    def pictures_to_write(self) -> Iterator[tuple[int, str]]:
        """Those that the notes show, and the seat's own library."""
        for pk in sorted(self.used_pictures | self._named_pictures):
            yield pk, self.targets["picture", pk]
