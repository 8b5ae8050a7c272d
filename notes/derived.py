"""What lists, searches and links need of a note's text, so that they need not read it."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.text import Truncator

from campaigns.search_text import fold
from notes import markup, names, passages

GIST = 160


class Mention(NamedTuple):
    """A name in [[ ]], however often it stands there."""

    spelling: str
    key: str
    secret: bool  # it stands only in secret passages


class Derived(NamedTuple):
    """Only `folded_secrets` and `mentions` hold anything secret."""

    gist: str
    folded: str
    folded_secrets: str
    mentions: tuple[Mention, ...]


def gist(public: str) -> str:
    return Truncator(" ".join(markup.plain(public[: 10 * GIST]).split())).chars(GIST)


def spellings(text: str) -> set[str]:
    return {names.spelling(match[1]) for match in markup.WIKI.finditer(text)}


@lru_cache(maxsize=8)
def of(text: str, is_gms: bool) -> Derived:
    """The last few are kept, so asking before a `write` spares the lock this work."""
    public = passages.public(text) if is_gms else text
    unseen = [passages.secrets(text), *(it[1] for it in markup.WIKI.finditer(public) if it[2])]
    in_public = spellings(public)
    everywhere = in_public if public == text else in_public | spellings(text)
    return Derived(
        gist=gist(public),
        folded=fold(markup.as_labelled(public).replace("|", " ")),
        folded_secrets=fold(" ".join(unseen).replace("|", " ")) if is_gms else "",
        mentions=tuple(
            Mention(each, names.key(each), each not in in_public) for each in sorted(everywhere)
        ),
    )


def columns(note: Any, text: str) -> dict[str, str]:
    """A migration passes its own model."""
    found = of(text, note.author_id is None)
    heading = fold(" ".join([note.title, *note.tags]).replace("|", " "))
    return {
        "gist": found.gist,
        "folded": f"{heading} {found.folded}".strip(),
        "folded_secrets": found.folded_secrets,
    }
