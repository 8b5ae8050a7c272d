from tests.areas import Area
from tests.growth.tour_requests import get


def tour(table, size, scene, ash, villain):
    yield get(table.gm, "import_notes")


AREA = Area(gm="import_notes", pages=1, subjects="import_notes", tour=tour)
