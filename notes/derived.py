"""What lists and searches read of a note, so that they need not read its text."""

from typing import Any

from django.utils.text import Truncator

from campaigns.search_text import fold
from notes import markup, passages

GIST = 160


def gist(public: str) -> str:
    return Truncator(" ".join(markup.plain(public[: 10 * GIST]).split())).chars(GIST)


def columns(note: Any, text: str) -> dict[str, str]:
    """Only `folded_secrets` holds anything secret. A migration passes its own model."""
    is_gms = note.author_id is None
    public = passages.public(text) if is_gms else text
    seen = [note.title, *note.tags, markup.as_labelled(public)]
    unseen = [passages.secrets(text), *(it[1] for it in markup.WIKI.finditer(public) if it[2])]
    return {
        "gist": gist(public),
        "folded": fold(" ".join(seen).replace("|", " ")),
        "folded_secrets": fold(" ".join(unseen).replace("|", " ")) if is_gms else "",
    }
