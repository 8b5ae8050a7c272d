"""Search across all that one seat may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns import extensions
from campaigns.history import log
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from notes import derived, edit_times, markup, passages
from notes.access import readable
from notes.links import LinkIndex, with_links
from notes.models import Link, Note

MOST = 40  # of each sort
LOG_HITS = 5
LOG_DEPTH = 500  # the Journal itself looks further back
AROUND = 12  # words
ELLIPSIS = ("…", False)


@dataclass(frozen=True)
class Hit:
    title: str
    sort: str
    url: str
    excerpt: tuple[tuple[str, bool], ...] = ()  # each word, and whether it was sought


def excerpt(text: str, query: SearchQuery) -> tuple[tuple[str, bool], ...]:
    words = next((line for line in text.splitlines() if query.touches(line)), text).split()
    first = next((place for place, word in enumerate(words) if query.touches(word)), 0)
    start = max(0, first - AROUND // 2)
    shown = [(word[:60], query.touches(word)) for word in words[start : first + AROUND]]
    if start > 0:
        shown.insert(0, ELLIPSIS)
    if first + AROUND < len(words):
        shown.append(ELLIPSIS)
    return tuple(shown)


def find(seat: Seat, query: SearchQuery) -> list[Hit]:
    """Names first, and then texts, the newest first."""
    if not query:
        return []
    index = LinkIndex(seat)
    named = islice(index.matching(query), MOST)
    by_name = {each.url: Hit(each.name, each.label, each.url) for each in named}
    in_text = []
    for note, hit in islice(_texts(index, query), MOST):
        if not note.subject and hit.url in by_name:
            by_name[hit.url] = hit
        else:
            in_text.append(hit)
    more = (
        hit for source in extensions.search_sources for hit in islice(source(seat, query), MOST)
    )
    return [*by_name.values(), *in_text, *more, *_logged(seat, query)]


def matching(index: LinkIndex, notes: QuerySet[Note], query: SearchQuery) -> QuerySet[Note]:
    """Those that have every word, as the seat reads them today.

    The folded columns hold each link as it was typed, so a note with a renamed one is read afresh.
    """
    if not query:
        return notes
    columns = ("folded", "folded_secrets") if index.seat.is_gm else ("folded",)
    renamed = index.renamed_in(Link.objects.filter(note__in=notes), query)
    found = []
    for note in with_links(Note.objects.filter(pk__in=renamed).defer(*columns)):
        today = derived.columns(note, index.as_shown(note))
        if query.matches(*(today[name] for name in columns)):
            found.append(note.pk)
    return notes.filter(query.in_columns(*columns) & ~Q(pk__in=renamed) | Q(pk__in=found))


def gists(index: LinkIndex, notes: Sequence[Note]) -> dict[int, str]:
    """How each begins, with the names that its page shows today."""
    found = {note.pk: note.gist for note in notes}
    renamed = index.renamed_in(Link.objects.filter(note__in=list(found), secret=False))
    for note in with_links(Note.objects.filter(pk__in=renamed)):
        text = index.as_shown(note)
        found[note.pk] = derived.gist(passages.public(text) if note.is_gms else text)
    return found


def _texts(index: LinkIndex, query: SearchQuery) -> Iterator[tuple[Note, Hit]]:
    found = matching(index, readable(index.seat), query)
    notes = with_links(found.order_by(edit_times.newest_first(index.seat)))
    for note in notes.defer("folded", "folded_secrets").iterator(MOST):
        if home := index.home_of(note):
            sort = f"{home.label} · {note}" if note.subject else home.label
            yield (
                note,
                Hit(home.name, sort, home.url, excerpt(markup.plain(index.as_shown(note)), query)),
            )


def _logged(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    reader = Viewpoint(seat.campaign, seat.is_gm)
    url = f"{reverse('log', args=[seat.campaign_id])}?{urlencode({'q': query.text})}"
    found, _ = log.filtered_lines(reader, log.LogFilter(query), LOG_HITS, depth=LOG_DEPTH)
    for line in found:
        said = line.words
        rest = () if query.matches(said.text) else excerpt("\n".join(said.details), query)
        yield Hit(said.text, "Log", url, rest)
