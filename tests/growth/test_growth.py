"""No page or action asks the database more often in a larger campaign."""

import pytest
from django.db import transaction

from campaigns.models import Game
from tests.api.callers import operations
from tests.growth import world_tour
from tests.growth.dry_run import dry_run
from tests.growth.tour_requests import send
from tests.growth.tours import TOURS
from tests.test_site import routes


def walk(tour):
    for request in tour:
        with dry_run(keep=True) as queries:
            send(request)
        yield request, len(queries)


def check_growth(tour, dice):
    """Gives the routes that it has visited."""
    counts = []
    for size in (1, 3):
        dice.seed(610)
        with transaction.atomic():
            walked = list(walk(tour(size)))
            transaction.set_rollback(True)
        counts.append(
            [(str(request), number) for request, number in walked if not request.is_linear]
        )
    assert counts[1] == counts[0]
    return {request.route for request, _ in walked}


@pytest.mark.parametrize("game", Game)
@pytest.mark.slow
def test_the_number_of_queries_does_not_grow(db, dice, game):
    assert check_growth(TOURS[game], dice) >= {name for name, _ in routes(game=game)}


@pytest.mark.slow
def test_nor_does_it_with_the_world_or_in_the_api(db, dice):
    assert check_growth(world_tour.tour, dice) >= {f"API {name}" for name in operations()}
