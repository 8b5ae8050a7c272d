"""The rules reference and the search, as the drawer shows them."""

from django.http import HttpRequest

from campaigns import games
from campaigns.live.pages import Page
from campaigns.models import Seat
from campaigns.search_text import SearchQuery

SHOWN_ARTICLES = 8


def rules_page(request: HttpRequest, seat: Seat) -> Page:
    """One article, or those that are searched for, or else the titles of them all."""
    sought = SearchQuery(request.GET.get("q", "")).text
    found = games.of(seat.campaign).search_rules(seat.campaign, sought)
    named = [each for each in found if each.slug == request.GET.get("at")]
    articles = named or (found[:SHOWN_ARTICLES] if sought else [])
    others = [] if named else found[len(articles) :]
    context = {
        "sought": sought,
        "articles": list(articles),
        "others": [(each.section, each.slug, each.title) for each in others],
    }
    return Page(named[0].title if named else "Rules", "rules", "play/drawer/rules.html", context)


def search_page(request: HttpRequest, seat: Seat) -> Page:
    """The page fetches its hits once, as a search is too slow to repeat for each frame."""
    sought = SearchQuery(request.GET.get("q", "")).text
    context = {"sought": sought, "key": sought.encode().hex()}
    return Page("Search", "notes", "play/drawer/search.html", context)
