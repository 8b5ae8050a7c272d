"""Texts whose links lead to other parts of the same file."""

from dataclasses import dataclass
from urllib.parse import quote

from django.utils.html import format_html
from django.utils.safestring import SafeString

from archives.take_home.gallery import Gallery
from campaigns.models import Seat
from notes import references
from notes.for_chat import Unlinked
from notes.links import LinkIndex
from notes.lookup import nearest_reading
from notes.models import Note
from notes.showing import Taps, id_prefix
from notes.slots import EmbedSlot, LinkSlot
from notes.syntax.anchors import anchor
from notes.targets import LinkTarget

IN_THE_FILE = ("note", "character")


class FileIndex(LinkIndex):
    """Whatever asks it for a text's HTML gets that of the file."""

    def __init__(self, seat: Seat, gallery: Gallery) -> None:
        super().__init__(seat)
        self.gallery = gallery
        self._texts = 0

    def _html(self, note: Note, taps: Taps) -> SafeString:
        """Only a page's own text has the ids that links to its headings lead to."""
        self._texts += 1
        is_page = taps is Taps.EVERYTHING and not note.subject
        prefix = id_prefix("note", note.pk) if is_page else id_prefix("text", self._texts)
        return SafeString(InFile(self, note, self.parsed(note), prefix, Taps.NOTHING).html())


@dataclass
class InFile(Unlinked):
    index: FileIndex

    def link(self, slot: LinkSlot) -> str:
        target = self.follow(slot.target)
        if target is None and references.is_own_part(slot.target) and not self.around:
            return self.own_link(slot.target, self.words(slot))
        if target is None or target.kind not in IN_THE_FILE:
            return super().link(slot)
        place = f"{target.kind}-{target.id}"
        if target.kind == "note" and (part := nearest_reading(slot.target, target.name)[1].part):
            [note] = self.index.notes([target.id]).values()
            if anchor(part) in self.index.parsed(note).parts:
                place = id_prefix("note", target.id) + quote(anchor(part))
        return format_html('<a href="#{}">{}</a>', place, self.words(slot))

    def picture(self, slot: EmbedSlot, target: LinkTarget) -> str:
        return self.index.gallery.show(target.id, "drawn", slot.label, width=slot.width)
