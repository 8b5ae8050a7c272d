"""The notes that one seat may read, as a zip that Obsidian opens as a vault."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from archives.tables import in_batches
from archives.vaults import library
from archives.vaults.export.layout import Layout
from archives.vaults.export.note_file import NoteFiles
from archives.vaults.safe_names import RESERVED, UNSAFE, file_name
from campaigns.database.snapshots import snapshot
from campaigns.models import Seat
from notes.access import readable
from notes.links import LinkIndex, with_links

__all__ = ["RESERVED", "UNSAFE", "export", "file_name"]


def export(seat: Seat, target: IO[bytes]) -> None:
    with snapshot(), ZipFile(target, "w", ZIP_DEFLATED) as folder:
        layout = Layout(LinkIndex(seat))
        files = NoteFiles(layout)
        for note in in_batches(with_links(readable(seat).defer("folded", "folded_secrets"))):
            if path := layout.notes.get(note.pk):
                folder.writestr(path, files.of(note))
        for path, text in files.stand_ins():
            folder.writestr(path, text)
        for pk, path in layout.pictures_to_write():
            folder.writestr(path, library.largest(pk), ZIP_STORED)
