"""What the API says of those in a scene and of an encounter, in any game."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from campaigns.emblems import drawing
from campaigns.emblems.designs import Outline, design_for
from campaigns.models import Campaign
from characters.game import sheets_of
from characters.sheet_parts import TrackLine
from characters.summary import CharacterSummary


@dataclass(frozen=True)
class Figure:
    """Someone in a scene. A GMC in disguise has the alias, and an id that is only that mask's."""

    id: int
    name: str
    is_gmc: bool
    side: str
    is_down: bool
    portrait: str | None
    emblem: str
    tracks: list[TrackLine]
    marks: list[str]


@dataclass(frozen=True)
class CountedSet:
    """A set on the count of System 6-10. `state` is past, now, next or coming."""

    d6: int
    d10: int
    owner: int
    who: str
    state: str
    plan: str
    result: str


@dataclass(frozen=True)
class NextStep:
    """What `advance` would do now. Send its `key`, so that nothing else is done in its place."""

    label: str
    key: str


@dataclass(frozen=True, kw_only=True)
class Encounter:
    """`beats` are the latest that have gone off, in words.

    Only a GM is given `next`, and `is_decided` once there is nobody left to fight, or to chase.
    """

    scene: int
    kind: str
    round: int
    waiting_for: str
    fighters: list[Figure]
    beats: list[str]
    is_decided: bool = False
    count: list[CountedSet] = field(default_factory=list)
    next: NextStep | None = None


def picture_address(campaign_id: int, picture_id: int | None) -> str | None:
    return f"/api/v1/campaigns/{campaign_id}/pictures/{picture_id}" if picture_id else None


def for_a_token(on_a_page: str) -> str | None:
    """A page's picture needs a cookie, so it gets the API's address. Countup's own art is open."""
    try:
        ids = resolve(urlsplit(on_a_page).path).kwargs
    except Resolver404:
        return on_a_page or None
    return picture_address(ids["campaign_id"], ids["picture_id"])


def emblem_address(name: str, side: str, chosen: str) -> str:
    return drawing.url(Outline.of(side), design_for(name, chosen))


def figure_of(
    campaign: Campaign,
    card: CharacterSummary,
    side: str = "",
    tracks: list[TrackLine] | None = None,
    tags: tuple[str, ...] = (),
    is_out: bool = False,
) -> Figure:
    """The card is already cut to its viewer."""
    sheets = sheets_of(campaign)
    side = side or ("others" if card.is_gmc else "party")
    return Figure(
        id=card.id,
        name=card.name,
        is_gmc=card.is_gmc,
        side=side,
        is_down=is_out or bool(getattr(card, "down", card.fate)),
        portrait=for_a_token(card.portrait),
        emblem=emblem_address(card.name, side, card.emblem),
        tracks=sheets.tracks(card) if tracks is None else tracks,
        marks=[*tags, *sheets.marks(card)],
    )
