"""No page or action asks the database more often in a larger campaign."""

import pytest
from django.db import transaction

from campaigns.models import Game
from tests.growth.dry_run import dry_run
from tests.growth.tour_requests import send
from tests.growth.tours import TOURS
from tests.test_site import routes


def walk(tour):
    for request in tour:
        with dry_run(keep=True) as queries:
            send(request)
        yield request, len(queries)


@pytest.mark.parametrize("game", Game)
@pytest.mark.slow
def test_the_number_of_queries_does_not_grow(db, dice, game):
    counts = []
    for size in (1, 3):
        dice.seed(610)
        with transaction.atomic():
            walked = list(walk(TOURS[game](size)))
            transaction.set_rollback(True)
        counts.append(
            [(str(request), number) for request, number in walked if not request.is_linear]
        )
    assert {request.route for request, _ in walked} >= {name for name, _ in routes(game=game)}
    assert counts[1] == counts[0]
