"""The notes that one seat may read, as Markdown files in a zip."""

import json
import re
from itertools import chain, count
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from archives.tables import in_batches
from campaigns.database.snapshots import snapshot
from campaigns.models import Seat
from notes.access import may_edit, readable
from notes.links import LinkIndex, with_links
from notes.markup import WIKI
from notes.models import Note, Part

UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # on Windows


def file_name(title: str) -> str:
    """As like the title as every system allows, so that other apps follow its [[links]]."""
    name = UNSAFE.sub("-", title).encode()[:200].decode(errors="ignore").strip(" .") or "Untitled"
    return f"_{name}" if RESERVED.fullmatch(name) else name


def _free_path(stem: str, taken: set[str]) -> str:
    paths = chain([f"{stem}.md"], (f"{stem} {number}.md" for number in count(2)))
    return next(path for path in paths if path.casefold() not in taken)


def _text(index: LinkIndex, note: Note) -> str:
    """A reader gets the words of a labelled link, as on the page, and not the name behind them."""
    text = index.as_shown(note)
    if may_edit(index.seat, note):
        return text
    return WIKI.sub(lambda link: link[2] or link[0], text)


def export(seat: Seat, target: IO[bytes]) -> None:
    taken: set[str] = set()
    with snapshot(), ZipFile(target, "w", ZIP_DEFLATED) as folder:
        index = LinkIndex(seat)
        for note in in_batches(with_links(readable(seat))):
            home = index.home_of(note)
            if home is None or (note.subject and not note.text):
                continue
            stem = f"{home.kind.title()}s/{file_name(home.name)}"
            if note.part == Part.ALOUD:
                stem += " (read aloud)"
            path = _free_path(stem, taken)
            taken.add(path.casefold())
            known = {"title": home.name, "tags": note.tags}
            lines = (
                f"{key}: {json.dumps(v, ensure_ascii=False)}\n" for key, v in known.items() if v
            )
            head = f"---\n{''.join(lines)}---\n"
            folder.writestr(path, head + _text(index, note))
