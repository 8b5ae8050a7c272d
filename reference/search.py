from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaigns.models import Game, Seat
from campaigns.search_text import SearchQuery
from characters.step.house_tables import tables_of
from notes.search import Hit, excerpt
from rules.sixten import reference as sixten
from rules.step import reference as step

HITS = 5


def found_rules(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    campaign, page = seat.campaign, reverse("rules", args=[seat.campaign_id])
    search = (
        partial(step.search, tables_of(campaign)) if campaign.game == Game.STEP else sixten.search
    )
    for article in search(query.text)[:HITS]:
        said = "\n".join(paragraph.text for paragraph in article.paragraphs)
        yield Hit(article.title, "Rules", f"{page}#{article.slug}", excerpt(said, query))
