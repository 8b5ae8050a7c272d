"""The glossary's page. A tap on a word, on any other page, shows a piece of it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import games
from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.responses import seated_page


@seated(PEOPLE)
@require_safe
def words(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"glossary": games.of(seat.campaign).glossary()}
    return seated_page(request, seat, "reference/words.html", "rules", context)
