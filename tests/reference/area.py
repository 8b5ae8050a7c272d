from tests.areas import Area
from tests.growth.tour_requests import get


def tour(table, size, scene, ash, villain):
    yield get(table.ana, "words")


AREA = Area(players="words", pages=2, subjects="words", tour=tour)
