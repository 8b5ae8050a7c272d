from tests.areas import Area


def tour(table, size, scene, ash, villain):
    from tests.growth.tour_requests import tap

    yield tap(table.gm, "set_backdrop", backdrop="marsh")
    yield tap(table.ana, "set_emblem", ash, reset="on")


AREA = Area(owner="set_emblem", gm="set_backdrop", tour=tour)
