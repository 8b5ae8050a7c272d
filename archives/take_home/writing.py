"""Putting the file together, with its styles and fonts inside it."""

import re
from functools import cache
from typing import IO

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from archives.take_home.contents import Collector
from archives.take_home.gallery import data_address
from campaigns.database.snapshots import snapshot
from campaigns.models import Seat
from campaigns.web.context import variables

STYLES = ("tokens.css", "notes.css", "take_home.css")
CONTENT_TYPES = {".woff2": "font/woff2", ".svg": "image/svg+xml"}
PICTURES = "<defs></defs>"  # where they go


@cache
def _styles() -> SafeString:
    folder = settings.ASSETS / "static" / "css"

    def inlined(found: re.Match[str]) -> str:
        path = folder / found[1]
        return f'url("{data_address(CONTENT_TYPES[path.suffix], path.read_bytes())}")'

    styles = "\n".join((folder / name).read_text(encoding="utf-8") for name in STYLES)
    return mark_safe(re.sub(r'url\("([^"]+)"\)', inlined, styles))


def write(seat: Seat, target: IO[bytes]) -> None:
    """The pictures go in one at a time, so that they are never all in memory."""
    with snapshot():
        collector = Collector(seat)
        contents = variables(collector.contents())
    context = contents | {"styles": _styles(), "saved": timezone.now()}
    before, _, after = render_to_string("archives/take_home/file.html", context).rpartition(
        PICTURES
    )
    target.write(f"{before}<defs>".encode())
    for picture in collector.gallery.definitions():
        target.write(picture.encode())
    target.write(f"</defs>{after}".encode())
