from datetime import timedelta

from django.utils import timezone

from scenes.models import GameSession
from schedule.models import Feed
from tests.areas import Area
from tests.growth.tour_requests import get, submit, tap
from tests.schedule.dates import date_form


def rows(table, rows):
    soon = timezone.now() + timedelta(days=7)
    GameSession.objects.filter(pk=rows["session"].pk).update(starts_at=soon, teaser="<i>Ash")
    return {}


def tour(table, size, scene, ash, villain):
    gm, ana = table.gm, table.ana
    yield get(gm, "schedule_game")
    yield submit(gm, "schedule_game", **date_form(gm, teaser="Who sent Varr?"))
    session = GameSession.objects.get(starts_at__isnull=False)
    yield tap(ana, "reply_to_date", session, answer="no", seen=session.starts_at.isoformat())
    yield get(ana, "game_date_file", session)
    yield get(ana, "calendar")
    yield tap(ana, "make_feed")
    yield get(ana, "calendar")
    yield get(ana, "calendar_feed", [Feed.objects.get().token])
    yield tap(ana, "drop_feed")
    yield get(gm, "schedule_game", session=session)
    for person in (gm, ana):
        yield get(person, "campaign_home")
    yield tap(gm, "clear_game_date", session)


AREA = Area(
    players="campaign_home reply_to_date game_date_file calendar make_feed drop_feed take_home "
    "note_markdown",
    gm="schedule_game clear_game_date take_up_play",
    no_pages="game_date_file take_home",
    linear="take_home",
    pages=7,
    subjects="campaign_home schedule_game calendar note_markdown take_home",
    knows_no_game=True,
    rows=rows,
    tour=tour,
)
