from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat


@live(PEOPLE)
def waiting(request: HttpRequest, seat: Seat) -> Page:
    """Little but the seat's popups. A page with no stream of its own follows this one for them."""
    return Page("Waiting for you", "waiting", "campaigns/waiting.html")
