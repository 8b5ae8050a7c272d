from collections.abc import Iterator

from django.urls import reverse

from campaigns import games
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from notes.search import Hit, excerpt

HITS = 5


def found_rules(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    page = reverse("rules", args=[seat.campaign_id])
    for article in games.of(seat.campaign).search_rules(seat.campaign, query.text)[:HITS]:
        text = "\n".join(paragraph.text for paragraph in article.paragraphs)
        yield Hit(article.title, "Rules", f"{page}#{article.slug}", excerpt(text, query))
