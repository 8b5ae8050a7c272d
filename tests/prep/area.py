from notes.models import Note
from tests.areas import Area
from tests.growth.tour_requests import get, newest, tap


def tour(table, size, scene, ash, villain):
    gm = table.gm
    yield tap(gm, "set_scene_kind", scene, kind="talk")
    yield tap(gm, "set_scene_backdrop", scene, backdrop="marsh")
    yield tap(gm, "set_scene_date", scene, day=3, month=0, time="07:13")
    yield tap(gm, "set_scene_place", scene, title="The toll house")
    yield tap(gm, "tie_new_page", scene, kind="handout", title="The toll writ")
    yield tap(gm, "share_note", newest(Note), audience="everyone")
    for route in ("scene_places", "scene_ties", "scene_people"):
        yield get(gm, route, scene, q="pla")
    yield get(gm, "scene", scene, who=villain)


AREA = Area(
    gm="set_scene_kind set_scene_place set_scene_date set_scene_backdrop tie_new_page "
    "scene_places scene_ties scene_people",
    no_pages="scene_places scene_ties scene_people",
    linear="scene_places scene_ties scene_people",
    tour=tour,
)
