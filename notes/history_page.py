"""The page on which a text's versions are read and compared."""

from dataclasses import dataclass

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString

from campaigns.clock import clock_of
from campaigns.web.context import Context
from campaigns.web.responses import number_in
from notes import access, icons
from notes.comparison import marked_changes
from notes.links import LinkIndex
from notes.models import Note, NoteVersion
from notes.targets import LinkTarget
from rules import story_dates
from rules.calendar import Calendar

PAGE_LENGTH = 20


@dataclass(frozen=True)
class HistoryPage(Context):
    note: Note
    home: LinkTarget
    current: NoteVersion
    pages: "PageOf[NoteVersion]"
    query: QueryDict  # which the links to other pages keep
    chosen: NoteVersion
    other: NoteVersion | None  # that it is compared with
    is_against_now: bool
    changes: list[tuple[str, SafeString]]  # under a label each
    html: SafeString


def history_page(
    request: HttpRequest, index: LinkIndex, note: Note, home: LinkTarget
) -> HistoryPage:
    versions = access.versions(index.seat, note).select_related("edited_by")
    current = NoteVersion.of(note)
    chosen = versions.filter(number=number_in(request, "version") or 0).first() or current
    is_against_now = chosen is not current and request.GET.get("against") != "earlier"
    other = current if is_against_now else versions.filter(number__lt=chosen.number).first()
    calendar = clock_of(index.seat.campaign).calendar
    return HistoryPage(
        note=note,
        home=home,
        current=current,
        pages=Paginator(versions.defer("text"), PAGE_LENGTH).get_page(request.GET.get("page")),
        query=request.GET,
        chosen=chosen,
        other=other,
        is_against_now=is_against_now,
        changes=_changes(calendar, chosen, other) if other else [],
        html=index.html_of(chosen.text, like=note),
    )


def _changes(
    calendar: Calendar, one: NoteVersion, other: NoteVersion
) -> list[tuple[str, SafeString]]:
    old, new = sorted((one, other), key=lambda version: version.number)
    parts = (
        ("Title", marked_changes(old.title, new.title)),
        ("What it is", marked_changes(old.subtitle, new.subtitle)),
        ("Icon", marked_changes(_icon(old), _icon(new))),
        ("Date", marked_changes(_date(calendar, old), _date(calendar, new))),
        ("Text", marked_changes(old.text, new.text)),
        ("Tags", marked_changes(", ".join(old.tags), ", ".join(new.tags))),
        ("Other names", marked_changes("\n".join(old.aliases), "\n".join(new.aliases))),
        ("Properties", marked_changes(_properties(old), _properties(new))),
    )
    return [(label, marked) for label, marked in parts if marked]


def _icon(version: NoteVersion) -> str:
    return icons.CHOICES.get(version.icon, version.icon)


def _date(calendar: Calendar, version: NoteVersion) -> str:
    return "" if version.dated is None else story_dates.in_words(calendar, version.dated)


def _properties(version: NoteVersion) -> str:
    lines = []
    for each in version.properties:
        value = each.value if isinstance(each.value, str) else ", ".join(each.value)
        lines.append(f"{each.name}: {value} (known)" if each.known else f"{each.name}: {value}")
    return "\n".join(lines)
