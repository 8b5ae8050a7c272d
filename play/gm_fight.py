"""What the GM's page has in a fight of any game: the sides, and what to keep in mind."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape

from django.utils.html import escape, strip_tags
from django.utils.text import Truncator

from campaigns.models import Seat
from campaigns.web.context import Context
from characters.summary import CharacterSummary
from notes import markup, passages
from notes.actions import texts_about
from notes.links import LinkIndex
from rules.abilities import abilities_of
from rules.sides import Side
from scenes.models import Appearance, Scene
from scenes.script import PARTS

ROOMY = 6  # fighters in a column; with more, each gets a thinner row
THIN = 12  # and with more than this, two share a row
MOST_SECRETS = 12
LONGEST_SECRET = 280


@dataclass(frozen=True)
class Mask:
    """What the buttons that reveal a GMC need of an `Appearance`, as plain data."""

    pk: int
    character: str
    entered: int | None
    is_masked: bool
    hidden: bool
    alias: str

    @classmethod
    def of(cls, appearance: Appearance) -> "Mask":
        return cls(
            pk=appearance.pk,
            character=appearance.character.name,
            entered=appearance.entered,
            is_masked=appearance.is_masked,
            hidden=appearance.hidden,
            alias=appearance.alias,
        )


@dataclass(frozen=True, kw_only=True)
class GmFighter:
    """A row in a side's column. A game adds its health, and the rest of what the row says."""

    card: CharacterSummary
    side: Side
    mask: Mask
    out: bool
    selected: bool = False
    acts: bool = False  # in what has just happened, or in this turn
    struck: bool = False  # by what has just happened


@dataclass(frozen=True)
class GmSide:
    side: Side
    rows: list[GmFighter]

    @property
    def standing(self) -> int:
        return len([row for row in self.rows if not row.out])


@dataclass(frozen=True)
class Flank:
    """The sides that share a column."""

    sides: list[GmSide]

    @property
    def size(self) -> int:
        return sum(len(each.rows) for each in self.sides)

    @property
    def is_thin(self) -> bool:
        return self.size > ROOMY

    @property
    def is_packed(self) -> bool:
        return self.size > THIN


@dataclass(frozen=True)
class Point:
    """Something to keep in mind."""

    icon: str
    title: str
    text: str
    secret: bool = False


@dataclass(frozen=True)
class GmFight(Context):
    """What `play/gm_fight.html` needs, beside the `GmContext`."""

    left: Flank
    right: Flank
    points: list[Point]


def gm_fight(
    seat: Seat,
    scene: Scene,
    cast: Iterable[Appearance],
    rows: Sequence[GmFighter],
    points: Iterable[Point] = (),
    lesser: Iterable[Point] = (),
) -> GmFight:
    """The game's own `points` come before the abilities and the secrets, and `lesser` after."""
    sides = [GmSide(side, [row for row in rows if row.side is side]) for side in Side]
    standing = {row.card.id for row in rows if not row.out}
    able = [each for each in cast if each.character_id in standing]
    return GmFight(
        left=Flank([each for each in sides if each.rows and each.side is Side.PARTY]),
        right=Flank([each for each in sides if each.rows and each.side is not Side.PARTY]),
        points=[*points, *_abilities(able), *_secrets(seat, scene), *lesser],
    )


def as_one(names: Sequence[str]) -> str:
    """Those who share something, such as “Raider 1 and 4 more”."""
    return f"{names[0]} and {len(names) - 1} more" if len(names) > 2 else " and ".join(names)


def _abilities(cast: Iterable[Appearance]) -> Iterator[Point]:
    """Numbered extras have the same ones, and each is told once."""
    owners: dict[tuple[str, str], list[str]] = {}
    for each in cast:
        for ability in abilities_of(each.character.sheet):
            told = f"{ability.moment.label}. {ability.text}".strip()
            owners.setdefault((ability.name, told), []).append(each.character.name)
    for (name, told), names in owners.items():
        yield Point("zap", f"{as_one(names)}: {name}.", told)


def _secrets(seat: Seat, scene: Scene) -> list[Point]:
    index = LinkIndex(seat)
    notes = texts_about(scene.campaign_id, "scene", scene.pk, PARTS).values()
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
