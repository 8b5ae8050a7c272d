"""Dated pages and played scenes in the order of the campaign's calendar, for one viewer."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import IntEnum
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.urls import reverse

from campaigns.clock import Clock, clock_of
from notes.links import LinkIndex
from rules import story_dates
from rules.clock import DAY, time_of_day
from scenes.models import GameSession
from world.cards import cards_for
from world.outline import Node, Outline
from world.scene_lists import known_scenes, scene_url

PAGE_LENGTH = 40


class Sort(IntEnum):
    """Their order within one minute."""

    PAGE = 0
    SCENE = 1
    NOW = 2


class Moment(NamedTuple):
    at: int
    sort: Sort
    order: int
    id: int


@dataclass(frozen=True)
class Entry:
    key: str
    title: str
    label: str = ""
    url: str = ""
    icon: str = ""
    gist: str = ""
    time: str = ""
    picture: str = ""
    place: Node | None = None
    is_secret: bool = False
    is_now: bool = False


@dataclass(frozen=True)
class Day:
    year: str  # both empty on a calendar without months
    month: str
    name: str
    distance: str
    is_today: bool
    is_ahead: bool
    entries: list[Entry]


@dataclass(frozen=True)
class Timeline:
    days: list[Day]
    pages: "PageOf[Moment]"
    page_of_now: int
    undated: list[Entry]
    undated_pages: "PageOf[Moment]"


def _page_entries(index: LinkIndex, outline: Outline, ids: list[int]) -> dict[int, Entry]:
    return {
        card.node.id: Entry(
            key=f"page-{card.node.id}",
            title=card.node.title,
            label=card.label,
            url=reverse("note", args=[index.seat.campaign_id, card.node.id]),
            icon=card.node.icon,
            gist=card.gist,
            picture=card.cover,
            is_secret=card.node.is_secret,
        )
        for card in cards_for(index, outline, [outline.nodes[pk] for pk in ids])
    }


def _scene_entries(index: LinkIndex, outline: Outline, ids: list[int]) -> dict[int, Entry]:
    scenes = known_scenes(index.seat).filter(pk__in=ids or [0]).select_related("session")
    return {
        scene.pk: Entry(
            key=f"scene-{scene.pk}",
            title=scene.title,
            label="Now playing" if scene.is_open else GameSession.name_of(scene.session.number),
            url=scene_url(index.seat, scene.pk),
            icon="clapperboard",
            time="" if scene.dated is None else time_of_day(scene.dated),
            place=outline.nodes.get(scene.place_id or 0),
        )
        for scene in scenes
    }


def _day(clock: Clock, number: int, entries: list[Entry]) -> Day:
    calendar = clock.calendar
    date = story_dates.date_of(calendar, number * DAY)
    year = month = ""
    name = story_dates.in_words(calendar, number * DAY)
    if date.month is not None:
        year = f"Year {date.year}" if calendar.first_year is None else str(date.year)
        month = calendar.months[date.month].name
        name = calendar.but(first_year=None).date_in_words(number * DAY)
    return Day(
        year=year,
        month=month,
        name=name,
        distance=story_dates.distance(calendar, number * DAY, clock.now),
        is_today=number == clock.now // DAY,
        is_ahead=number > clock.now // DAY,
        entries=entries,
    )


def _dated_pages(outline: Outline) -> list[Moment]:
    dated = ((node.dated, node.id) for node in outline.nodes.values())
    return sorted(Moment(at, Sort.PAGE, pk, pk) for at, pk in dated if at is not None)


def timeline_for(
    index: LinkIndex, outline: Outline, page: str | None, undated_page: str | None, at: int | None
) -> Timeline:
    """With no `page`, it opens at the dated note `at`, or else where the clock stands."""
    clock = clock_of(index.seat.campaign)
    played = known_scenes(index.seat).filter(started__isnull=False)
    scenes: list[Moment] = []
    undated: list[Moment] = []
    for pk, date, started in played.values_list("pk", "dated", "started"):
        moment = Moment(date or 0, Sort.SCENE, started or 0, pk)
        (undated if date is None else scenes).append(moment)
    moments = list(merge(outline.keep("dated", lambda: _dated_pages(outline)), sorted(scenes)))
    now = Moment(clock.now, Sort.NOW, 0, 0)
    place_of_now = bisect_right(moments, now)
    moments.insert(place_of_now, now)
    page_of_now = place_of_now // PAGE_LENGTH + 1
    opening = page_of_now
    if at in outline.nodes and (dated := outline.nodes[at].dated) is not None:
        opening = moments.index(Moment(dated, Sort.PAGE, at, at)) // PAGE_LENGTH + 1
    pages = Paginator(moments, PAGE_LENGTH).get_page(page or opening)
    undated_pages = Paginator(undated, PAGE_LENGTH).get_page(undated_page)
    shown = [*pages, *undated_pages]
    entries = {
        Sort.PAGE: _page_entries(index, outline, [it.id for it in shown if it.sort is Sort.PAGE]),
        Sort.SCENE: _scene_entries(index, outline, [i.id for i in shown if i.sort is Sort.SCENE]),
        Sort.NOW: {0: Entry("now", "Now", time=time_of_day(clock.now), is_now=True)},
    }
    days = [
        _day(clock, number, [entries[each.sort][each.id] for each in moments_of_day])
        for number, moments_of_day in groupby(pages, key=lambda each: each.at // DAY)
    ]
    without_date = [entries[Sort.SCENE][each.id] for each in undated_pages]
    return Timeline(days, pages, page_of_now, without_date, undated_pages)
