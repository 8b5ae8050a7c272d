from tests.areas import Area
from tests.growth.tour_requests import get


def tour(table, size, scene, ash, villain):
    for panel in ("next", "split", "add", "log", "ships"):
        yield get(table.gm, "play", drawer=panel)
    for who in (ash, villain):
        yield get(table.gm, "play", drawer="fighter", **{"as": who})


AREA = Area(tour=tour)
