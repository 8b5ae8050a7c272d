"""Writing a sample's notes."""

from typing import Any

import msgspec

from archives.sample_data import Day, Page
from campaigns.clock import clock_of
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from notes import actions as notes
from notes.links import LinkIndex
from notes.models import Audience, Note, Part
from rules.calendar import Calendar, Date
from rules.clock import DAY
from scenes.models import Scene


def write_out(
    gm: Seat, prose: dict[str, Any], cast: dict[str, Character], planned: list[Scene]
) -> dict[str, Note]:
    """Gives the pages by title."""
    pages: dict[str, Note] = {}
    with write(gm) as transaction:
        calendar = clock_of(transaction.campaign).calendar
        for page in msgspec.convert(prose["notes"], list[Page]):
            details = _details(page, calendar)
            if page.inside:
                details["parent_id"] = pages[page.inside].pk
            pages[page.title] = notes.add(
                transaction, gm, page.title, page.text, page.tags, details
            )
        index = LinkIndex(gm)
        for name, text in prose["characters"].items():
            notes.set_about(index, "character", cast[name].pk, text)
        for scene in planned:
            for part, text in prose["scenes"][scene.title].items():
                notes.set_about(index, "scene", scene.pk, text, Part(part))
    return pages


def _details(page: Page, calendar: Calendar) -> dict[str, Any]:
    return {
        "audience": Audience.EVERYONE if page.shared else Audience.GM,
        "page_kind": page.kind,
        "subtitle": page.subtitle,
        "icon": page.icon,
        "emblem": page.emblem,
        "backdrop": page.backdrop or "",
        "aliases": page.aliases,
        "properties": page.properties,
        "status": page.status,
        "dated": _moment(calendar, page.date) if page.date else None,
    }


def date_of(calendar: Calendar, day: int, month: str) -> Date:
    return Date(day, [each.name for each in calendar.months].index(month))


def _moment(calendar: Calendar, date: Day) -> int:
    day, month, year = date
    years = year - (calendar.first_year or 1)
    in_first_year = calendar.moment(date_of(calendar, day, month), minute=0, now=0)
    return in_first_year + years * calendar.year_length * DAY
