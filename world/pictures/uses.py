"""Where pictures are used, as far as one seat may know."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from campaigns.models import Seat
from campaigns.search_text import name_order
from characters.access import known_to
from loot.models import Loot
from notes.access import titled
from notes.links import LinkIndex
from notes.pictures import access
from scenes.models import Illustration, Scene


class Use(NamedTuple):
    how: str  # such as "The cover of"
    name: str
    url: str
    is_text: bool = False


Found = Iterator[tuple[int | None, Use]]


def of(seat: Seat, ids: Collection[int]) -> dict[int | None, list[Use]]:
    index = LinkIndex(seat)
    uses: dict[int | None, list[Use]] = defaultdict(list)
    for find in (_on_notes, _portraits, _in_scenes, _on_loot, _in_texts):
        for picture, use in sorted(set(find(index, ids)), key=lambda it: name_order(it[1].name)):
            uses[picture].append(use)
    return uses


def _in_texts(index: LinkIndex, ids: Collection[int]) -> Found:
    links = access.links_shown_to(index.seat).filter(target__in=ids)
    rows = links.values_list("target", "secret", "note", "note__kind", "note__subject")
    for picture, secret, note, kind, subject in rows:
        if home := index.target(kind or "note", subject or note):
            how = "In a secret passage of" if secret else "In the text of"
            yield picture, Use(how, home.name, home.url, is_text=True)


def _on_notes(index: LinkIndex, ids: Collection[int]) -> Found:
    notes = titled(index.seat).filter(Q(cover__in=ids) | Q(map__in=ids))
    for pk, title, cover, map_id in notes.values_list("pk", "title", "cover", "map"):
        url = reverse("note", args=[index.seat.campaign_id, pk])
        yield cover, Use("The cover of", title, url)
        yield map_id, Use("The map of", title, url)


def _portraits(index: LinkIndex, ids: Collection[int]) -> Found:
    portrayed = known_to(index.seat).filter(portrait__in=ids)
    for pk, name, picture in portrayed.values_list("pk", "name", "portrait"):
        target = index.target("character", pk)
        yield picture, Use("The portrait of", name, target.url if target else "")


def _in_scenes(index: LinkIndex, ids: Collection[int]) -> Found:
    scenes = Scene.objects.filter(campaign=index.seat.campaign_id, picture__in=ids)
    pairs = list(scenes.values_list("pk", "picture"))
    if index.seat.is_gm:
        pairs += Illustration.objects.filter(picture__in=ids).values_list("scene", "picture")
    for pk, picture in pairs:
        if scene := index.target("scene", pk):
            yield picture, Use("A picture of the scene", scene.name, scene.url)


def _on_loot(index: LinkIndex, ids: Collection[int]) -> Found:
    if not index.seat.is_gm:
        return
    loot = Loot.objects.filter(campaign=index.seat.campaign_id)
    for pk, name, picture, ties in loot.values_list("pk", "name", "picture", "ties"):
        url = reverse("loot", args=[index.seat.campaign_id, pk])
        for tie in ties:
            if tie.picture in ids:
                yield tie.picture, Use("In the text of the loot", name or "Loot", url, is_text=True)
        if picture in ids:
            yield picture, Use("The picture of the loot", name or "Loot", url)
