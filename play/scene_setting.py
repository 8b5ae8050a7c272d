"""A scene's picture, place and date, as one viewer may know them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from campaigns import backdrops
from campaigns.clock import clock_of
from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Picture
from notes.models import Audience, Note
from notes.nesting import MAX_DEPTH
from rules.clock import Light, part_of_day, time_of_day
from rules.wording import set_apart
from scenes.models import Scene

LIGHT_ICONS = {Light.DAY: "sun", Light.DUSK: "sunset", Light.NIGHT: "moon"}


@dataclass(frozen=True)
class Place:
    id: int
    name: str
    is_secret: bool  # only the GM is given such a one


@dataclass(frozen=True)
class SceneSetting:
    title: str  # the campaign's name, between scenes
    picture: str  # its address
    is_backdrop: bool  # one of the project's own, which is dark at the bottom and can be cropped
    place: Place | None
    date: str  # "9th of Harvest"
    time: str  # "18:30"
    part_of_day: str  # "evening"
    light_icon: str


class _Page(NamedTuple):
    id: int
    title: str
    parent: int | None
    audience: str
    backdrop: str
    cover: int | None
    has_cover: bool
    is_binned: bool

    def is_known(self, for_gm: bool) -> bool:
        if self.is_binned:
            return False
        return self.audience != Audience.PRIVATE if for_gm else self.audience == Audience.EVERYONE


@prepared
def _pages(note_id: int) -> QuerySet[Note]:
    covers = Picture.objects.filter(pk=OuterRef("cover"), deleted_at=None)
    notes = Note.everything.filter(pk=note_id).annotate(has_cover=Exists(covers))
    return notes.only("title", "parent", "audience", "backdrop", "cover", "deleted_at")


def _load_page(note_id: int) -> _Page | None:
    for note in _pages(note_id):
        return _Page(
            id=note.pk,
            title=note.title,
            parent=note.parent_id,
            audience=note.audience,
            backdrop=note.backdrop,
            cover=note.cover_id,
            has_cover=vars(note)["has_cover"],
            is_binned=note.deleted_at is not None,
        )
    return None


def _page(campaign: Campaign, note_id: int | None) -> _Page | None:
    return campaign.once(("place", note_id), _load_page, note_id) if note_id else None


def setting_of(campaign: Campaign, scene: Scene | None, for_gm: bool = False) -> SceneSetting:
    """The table knows a place that all the players can read. Any other lends it nothing."""
    clock = clock_of(campaign)
    part, light = part_of_day(clock.now)
    page = _page(campaign, scene.place_id) if scene else None
    if page and not page.is_known(for_gm):
        page = None
    picture = _picture(campaign, scene, page) if scene else ""
    subject = "" if picture or not scene else scene.backdrop or _subject(campaign, page, for_gm)
    return SceneSetting(
        title=scene.title if scene else campaign.name,
        picture=picture or backdrops.url(campaign, subject),
        is_backdrop=not picture,
        place=page and Place(page.id, set_apart(page.title), not page.is_known(for_gm=False)),
        date=clock.calendar.date_in_words(clock.now),
        time=time_of_day(clock.now),
        part_of_day=part,
        light_icon=LIGHT_ICONS[light],
    )


def _picture(campaign: Campaign, scene: Scene, place: _Page | None) -> str:
    if scene.picture_id:
        return scene.picture_url
    if place and place.has_cover and not scene.backdrop:
        return reverse("picture", args=[campaign.pk, place.cover])
    return ""


def _subject(campaign: Campaign, page: _Page | None, for_gm: bool) -> str:
    """The page's own backdrop, or else that of the nearest known page that it lies in."""
    for _ in range(MAX_DEPTH):
        if page is None:
            break
        if page.backdrop and page.is_known(for_gm):
            return page.backdrop
        page = _page(campaign, page.parent)
    return ""
