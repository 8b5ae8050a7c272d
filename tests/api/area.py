from api import actions
from api.models import Reach, Token
from tests.areas import Area
from tests.growth.tour_requests import get, submit, tap


def rows(table, rows):
    actions.make(table.ana.seat, "<i>Ash", Reach.READ)
    return {"token": Token.objects.get()}


def tour(table, size, scene, ash, villain):
    yield get(table.gm, "api_tokens")
    yield submit(table.ana, "api_tokens", name="A bot", reach="write")
    yield tap(table.ana, "revoke_token", Token.objects.latest("pk"))


AREA = Area(
    players="api_tokens",
    pages=2,
    subjects="api_tokens",
    knows_no_game=True,
    rows=rows,
    tour=tour,
)
