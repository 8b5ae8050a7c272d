"""What the GM is reminded of beside a fight: abilities, and the scene's secrets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape

from django.utils.html import escape, strip_tags
from django.utils.text import Truncator

from campaigns.database.kept import kept
from campaigns.models import Seat
from notes import markup, passages
from notes.actions import texts_about
from notes.links import LinkIndex
from rules.abilities import abilities_of
from scenes.models import Appearance
from scenes.script import PARTS

MOST_SECRETS = 12
LONGEST_SECRET = 280


@dataclass(frozen=True)
class Point:
    """Something to keep in mind."""

    icon: str
    title: str
    text: str
    secret: bool = False


def as_one(names: Sequence[str]) -> str:
    """Those who share something, such as “Raider 1 and 4 more”."""
    return f"{names[0]} and {len(names) - 1} more" if len(names) > 2 else " and ".join(names)


def ability_points(cast: Iterable[Appearance]) -> Iterator[Point]:
    """Numbered extras have the same ones, and each is told once."""
    owners: dict[tuple[str, str], list[str]] = {}
    for each in cast:
        for ability in abilities_of(each.character.sheet):
            told = f"{ability.moment.label}. {ability.text}".strip()
            owners.setdefault((ability.name, told), []).append(each.character.name)
    for (name, told), names in owners.items():
        yield Point("zap", f"{as_one(names)}: {name}.", told)


@kept
def secret_points(seat: Seat, scene_id: int) -> list[Point]:
    index = LinkIndex(seat)
    notes = texts_about(seat.campaign_id, "scene", scene_id, PARTS).values()
    texts = [index.as_shown(note) for note in notes if passages.has_any(note.text)]
    secrets = [each for text in texts for each in passages.split(text)[1::2][:MOST_SECRETS]]
    points = (_secret(each[: LONGEST_SECRET * 4]) for each in secrets)
    return [each for each in points if each.title or each.text]


@lru_cache(maxsize=500)
def _secret(source: str) -> Point:
    callout = passages.CALLOUT.match(source)
    title = _in_plain_words(callout["title"]).rstrip(".") if callout else ""
    text = _in_plain_words(source[callout.end() :] if callout else source)
    return Point("eye-off", f"{title}." if title else "", text, secret=True)


def _in_plain_words(source: str) -> str:
    html = markup.render(source, lambda name, label: escape(label or name), mark_secrets=False)
    words = unescape(strip_tags(html)).split()
    return Truncator(" ".join(words)).chars(LONGEST_SECRET)
