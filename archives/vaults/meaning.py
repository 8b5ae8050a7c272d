"""What a file's front matter says of its note. Whatever is not plainly a field is a property."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import astuple

from accounts.models import NAME_LENGTH
from archives.vaults.content import Content, mark
from archives.vaults.kinds import kind_called
from archives.vaults.own_block import Attached, OwnBlock
from archives.vaults.safe_names import linkable_name
from campaigns.emblems.designs import Design
from campaigns.models import Backdrop
from campaigns.search_text import fold
from notes import icons, names, passages, references
from notes.forms import MAX_TAGS
from notes.models import PageKind, ThreadStatus
from notes.stored import Property
from rules.calendar import Calendar, Date, read_time
from rules.clock import DAY, LAST_DAY, time_of_day
from rules.errors import RuleError

T = TypeVar("T")

MAX_ALIASES = 20
LONGEST_TAG = 40
TAGS = ("tags", "tag")
ALIASES = ("aliases", "alias")
KINDS = ("kind", "type", "category")
COVERS = ("cover", "banner", "image")
DATES = ("date", "fc-date")

_STATUSES = {
    **dict.fromkeys(("open", "active", "ongoing", "in progress"), ThreadStatus.OPEN),
    **dict.fromkeys(("done", "complete", "completed", "finished"), ThreadStatus.DONE),
    "failed": ThreadStatus.FAILED,
}
_TIME = r"(?:,? (?P<time>\d\d?:\d\d))?"
_DAY = re.compile(rf"(?i)day (?P<day>-?\d{{1,8}}){_TIME}", re.ASCII)
_DATE = re.compile(
    rf"(?i)(?P<day>[1-9]\d{{0,2}})(?:st|nd|rd|th)?(?: of)? "
    rf"(?P<month>.+?),? (?P<year>\d{{1,5}}){_TIME}",
    re.ASCII,
)


class _Entries:
    """Each that is understood is taken out."""

    def __init__(self, entries: Iterable[Property]) -> None:
        self.left = list(entries)

    def take(self, keys: Sequence[str], read: Callable[[str], T | None]) -> T | None:
        for key in keys:
            for entry in self.left:
                is_it = entry.name.lower() == key and isinstance(entry.value, str) and entry.value
                if is_it and (found := read(str(entry.value))) is not None:
                    self.left.remove(entry)
                    return found
        return None

    def take_all(self, keys: Sequence[str]) -> list[str | tuple[str, ...]]:
        found = [each.value for each in self.left if each.name.lower() in keys]
        self.left = [each for each in self.left if each.name.lower() not in keys]
        return found

    def add(self, name: str, value: str | tuple[str, ...]) -> None:
        if value:
            self.left.append(Property(name, value))


def content_of(
    name: str,
    entries: Iterable[Property],
    own: OwnBlock | None,
    *,
    kind: PageKind | None,
    calendar: Calendar,
    picture: Callable[[str], int | None],
) -> Content:
    """All but its text and its parent. `kind` is what its folders say."""
    found = _Entries(entries)
    title = found.take(["title"], lambda typed: typed if _is_title(typed, name) else None) or name
    title = names.spelling(title) or "Untitled"
    tags = _tags(found)
    kind = _kind(found) or kind or _only({kind_called(each) for each in tags} - {None})
    status = found.take(["status"], _status) if kind == PageKind.THREAD else None
    content = Content(
        title=shortened(title),
        tags=tags,
        page_kind=(kind or PageKind.NOTE).value,
        status=(status or ThreadStatus.OPEN).value,
        aliases=_aliases(found),
        subtitle=found.take(["subtitle"], _subtitle) or "",
        icon=found.take(["icon"], lambda it: it if it in icons.CHOICES else None) or "",
        backdrop=found.take(["backdrop"], lambda it: it if it in Backdrop.values else None) or "",
        emblem=found.take(["emblem"], lambda it: it if Design.read(it) else None) or "",
        cover_id=found.take(COVERS, picture),
        map_id=found.take(["map"], picture),
        dated=found.take(DATES, lambda typed: _moment(typed, calendar)),
    )
    if content.title != title:
        found.add("Full title", title)
    if own is None:
        return content.but(properties=tuple((it.name, it.value) for it in found.left if it.value))
    properties = tuple((each.name, each.value) for each in (*own.properties, *found.left))
    known = sorted({name for name, _ in properties}.intersection(own.known))
    return content.but(properties=properties, known=tuple(known), attached=mark_of(own.attached))


def picture_named(typed: str) -> str:
    """Front matter names one bare, or in a link."""
    links = references.references(typed)
    is_one_link = len(links) == 1 and (links[0].start, links[0].end) == (0, len(typed))
    name = links[0].target if is_one_link else references.inside(typed)
    return name if references.is_picture(name) else ""


def mark_of(attached: Attached) -> str:
    """Of every value, since `omit_defaults` omits only the very object, and not one equal to it."""
    values = [[astuple(line) for line in lines] for lines in astuple(attached)]
    return mark(values) if any(values) else ""


def shortened(title: str, ending: str = "") -> str:
    room = NAME_LENGTH - len(ending)
    return (title if len(title) <= room else f"{title[: room - 1].rstrip()}…") + ending


def _is_title(typed: str, name: str) -> bool:
    """Obsidian goes by the file's name, so a title counts only as a better spelling of that."""
    keys = {names.key(name), names.key(re.sub(r" \d+$", "", name))}
    spelt = map(names.key, (typed, linkable_name(typed)))
    return name.lower() in ("index", "readme") or not keys.isdisjoint(spelt)


def _only(kinds: set[PageKind | None]) -> PageKind | None:
    return next(iter(kinds)) if len(kinds) == 1 else None


def _kind(found: _Entries) -> PageKind | None:
    """A word such as "town" says more than its kind, so it stays as a property too."""
    if kind := found.take(KINDS, lambda it: it.lower() if it.lower() in PageKind.values else None):
        return PageKind(kind)
    words = (each.value for each in found.left if each.name.lower() in KINDS)
    return _only({kind_called(each) for each in words if isinstance(each, str)} - {None})


def _status(typed: str) -> ThreadStatus | None:
    return _STATUSES.get(typed.lower())


def _subtitle(typed: str) -> str | None:
    """Cards, pins and faces show it whole, so one that has a secret stays a property."""
    is_short_line = len(typed) <= NAME_LENGTH and "\n" not in typed
    return typed if is_short_line and passages.MARK not in typed else None


def _tags(found: _Entries) -> tuple[str, ...]:
    typed = []
    for value in found.take_all(TAGS):
        if isinstance(value, str):
            typed += re.split(r"[,;]|\s#" if re.search("[,;]", value) else r"\s", value)
        else:
            typed += [tag for item in value for tag in re.split(r",|\s#", item)]
    tags = _distinct(each.strip().lstrip("#").lower() for each in typed)
    return _fitting(found, "More tags", tags, LONGEST_TAG, MAX_TAGS)


def _aliases(found: _Entries) -> tuple[str, ...]:
    values = found.take_all(ALIASES)
    typed = (each for it in values for each in (it.split(",") if isinstance(it, str) else it))
    aliases = list(dict.fromkeys(filter(None, map(names.spelling, typed))))
    return _fitting(found, "More aliases", aliases, NAME_LENGTH, MAX_ALIASES)


def _distinct(words: Iterable[str]) -> list[str]:
    return list({fold(each): each for each in map(names.spelling, words) if each}.values())


def _fitting(
    found: _Entries, rest: str, words: list[str], longest: int, most: int
) -> tuple[str, ...]:
    """The others become a property."""
    kept = tuple(each for each in words if len(each) <= longest)[:most]
    found.add(rest, tuple(each for each in words if each not in kept))
    return kept


def date_in_file(moment: int) -> str:
    """By the count of days, which means the same in any calendar."""
    return f"Day {moment // DAY + 1}, {time_of_day(moment)}"


def _moment(typed: str, calendar: Calendar) -> int | None:
    """A date such as 2024-05-01 is one of the real world, and stays a property."""
    months = [fold(each.name) for each in calendar.months]
    try:
        if (day := _DAY.fullmatch(typed)) and abs(int(day["day"])) <= LAST_DAY:
            return (int(day["day"]) - 1) * DAY + read_time(day["time"] or "0:00")
        date = _DATE.fullmatch(typed)
        if not (date and fold(date["month"]) in months and calendar.first_year is not None):
            return None
        in_first_year = Date(int(date["day"]), months.index(fold(date["month"])))
        moment = calendar.moment(in_first_year, read_time(date["time"] or "0:00"), now=0)
        moment += (int(date["year"]) - calendar.first_year) * calendar.year_length * DAY
        return moment if abs(moment) < LAST_DAY * DAY else None
    except RuleError:
        return None
