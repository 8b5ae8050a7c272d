"""The pages on which a vault is sent, previewed and imported."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import GM, seated
from campaigns.models import Seat
from campaigns.web.responses import seated_page


@seated(GM)
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seated_page(request, seat, "archives/vaults/start.html", "notes", {})
