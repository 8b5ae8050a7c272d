from django.http import FileResponse, HttpRequest
from django.views.decorators.http import require_safe

from archives import scratch
from archives.slow_responses import download
from archives.take_home import writing
from campaigns.access import PEOPLE, seated
from campaigns.large_work import large_work
from campaigns.models import Role, Seat


@seated(PEOPLE)
@require_safe
@large_work()
def take_home(request: HttpRequest, seat: Seat) -> FileResponse:
    """A GM's is for handing out, so it has only what every player may read."""
    reader = Seat(pk=0, campaign=seat.campaign, role=Role.PLAYER) if seat.is_gm else seat
    file = scratch.file()
    writing.write(reader, file)
    name = f"{seat.campaign} for {reader.name or 'the players'}"
    return download(request, file, name, ".html")
