"""What a search finds in what is said of characters."""

from collections.abc import Iterator
from itertools import islice

from django.urls import reverse

from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from notes import markup
from notes.links import LinkIndex, with_links
from notes.models import Note, Part
from notes.search import MOST, Hit, excerpt
from people.faces import cast


def found_people(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    """The GM finds a description as any other note."""
    yield from islice(_by_role(seat, query), MOST)
    if not seat.is_gm:
        yield from _by_description(seat, query)


def _by_role(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    rows = cast(seat).exclude(role="", wants="").values_list("pk", "name", "role", "wants")
    for pk, name, role, wants in sorted(rows, key=lambda row: name_order(row[1])):
        said = " · ".join(filter(None, (role, wants))) if seat.is_gm else role
        if query.matches(said) and not query.matches_name(name):
            url = reverse("person", args=[seat.campaign_id, pk])
            yield Hit(name, "Person", url, excerpt(said, query))


def _by_description(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    index = LinkIndex(seat)
    texts = Note.objects.filter(
        query.in_columns("folded"),
        campaign=seat.campaign_id,
        kind="character",
        part=Part.PUBLIC,
        subject__in=cast(seat).values("pk"),
    )
    for note in with_links(texts.order_by("-public_edited_at")[:MOST]):
        shown = markup.plain(index.as_shown(note))
        if (person := index.home_of(note)) and query.matches(shown):
            url = reverse("person", args=[seat.campaign_id, person.id])
            yield Hit(person.name, "Person", url, excerpt(shown, query))
