"""No page or action asks the database more often in a larger campaign."""

import pytest
from django.db import transaction

from campaigns.models import Game
from tests.growth.stops import send
from tests.growth.tours import TOURS
from tests.growth.trial import on_trial
from tests.test_site import routes


def walk(tour):
    for stop in tour:
        with on_trial(keep=True) as queries:
            send(stop)
        yield stop, len(queries)


@pytest.mark.parametrize("game", Game)
@pytest.mark.slow
def test_the_number_of_queries_does_not_grow(db, dice, game):
    counts = []
    for size in (1, 3):
        dice.seed(610)
        with transaction.atomic():
            walked = list(walk(TOURS[game](size)))
            transaction.set_rollback(True)
        counts.append([(str(stop), number) for stop, number in walked if not stop.is_linear])
    assert {stop.route for stop, _ in walked} >= {name for name, _ in routes(game=game)}
    assert counts[1] == counts[0]
