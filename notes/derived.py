"""What lists, searches and links need of a note's text, so that they need not read it."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.text import Truncator

from campaigns.search_text import fold
from notes import passages, plain_text, tasks
from notes.references import Syntax, link_key, references
from notes.stored import Steps

__all__ = ["Derived", "Mention", "columns", "gist", "mentions", "of", "references", "spellings"]

GIST = 160
MAX_TAGS = 50


class Mention(NamedTuple):
    """What a link, an embed or a picture names, however often it stands there."""

    spelling: str
    key: str
    secret: bool  # it stands only in secret passages


class Derived(NamedTuple):
    """Only `folded_secrets`, `mentions` and `steps` hold anything secret."""

    gist: str
    folded: str
    folded_secrets: str
    mentions: tuple[Mention, ...]
    steps: Steps | None = None
    tags: tuple[str, ...] = ()


def gist(public: str) -> str:
    return Truncator(" ".join(plain_text.plain(public[: 20 * GIST]).split())).chars(GIST)


def spellings(text: str) -> set[str]:
    return {each.spelling for each in references(text)}


@lru_cache(maxsize=8)
def of(text: str, is_gms: bool) -> Derived:
    """The last few are kept, so asking before a `write` spares the lock this work."""
    public = passages.public(text) if is_gms else text
    named = references(public)
    unseen = [
        each.target
        for each in named
        if each.label or each.syntax is not Syntax.WIKI or each.address.folders or each.is_picture
    ]
    in_public = {each.spelling for each in named}
    everywhere = in_public if public == text else in_public | spellings(text)
    return Derived(
        gist=gist(public),
        folded=_folded(plain_text.words(public)),
        folded_secrets=_folded(" ".join([passages.secrets(text), *unseen])) if is_gms else "",
        mentions=tuple(
            Mention(each, link_key(each), each not in in_public) for each in sorted(everywhere)
        ),
        steps=tasks.steps(text, is_gms),
        tags=tuple(plain_text.tags(public)[:MAX_TAGS]),
    )


def _folded(text: str) -> str:
    return fold(text.replace("|", " "))


def searched_columns(note: Any, text: str) -> dict[str, str]:
    """A migration passes its own model."""
    found = of(text, note.author_id is None)
    heading = _folded(" ".join([note.title, *note.tags]))
    return {
        "gist": found.gist,
        "folded": f"{heading} {found.folded}".strip(),
        "folded_secrets": found.folded_secrets,
    }


def property_text(note: Any) -> str:
    return "\n\n".join(value for each in note.properties for value in _as_list(each.value))


def known_text(note: Any) -> str:
    """What players read of a GM's note besides its text. A passage never reaches past its value."""
    values = [(each.name, each.value) for each in note.properties if each.known]
    parts = [each for name, value in values for each in (name, *_as_list(value))]
    return "\n\n".join(map(passages.public, [note.subtitle, *parts]))


def _as_list(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def mentions(note: Any, text: str) -> tuple[Mention, ...]:
    """Those of its text and of its properties."""
    is_gms = note.author_id is None
    found = {each.spelling: each for each in of(text, is_gms).mentions}
    named = spellings(property_text(note))
    known = spellings(known_text(note)) if is_gms and named else named
    for typed in named | known:
        is_secret = typed not in known and (typed not in found or found[typed].secret)
        found[typed] = Mention(typed, link_key(typed), is_secret)
    return tuple(sorted(found.values()))


def columns(note: Any, text: str) -> dict[str, Any]:
    """All that a note's row holds of its text, its subtitle, its aliases and its properties."""
    is_gms = note.author_id is None
    found = of(text, is_gms)
    searched = searched_columns(note, text)
    if note.subtitle or note.aliases or note.properties:
        names = [each.name for each in note.properties]
        everything = " ".join([note.subtitle, *note.aliases, *names, property_text(note)])
        known = known_text(note) if is_gms else everything
        searched["folded"] += f" {_folded(plain_text.words(known))}"
        if is_gms:
            searched["folded_secrets"] += f" {_folded(everything)}"
    return searched | {"steps": found.steps, "text_tags": list(found.tags)}
