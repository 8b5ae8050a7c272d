"""The picture, place and date of a scene, as the table and the GM may know them."""

import pytest

from campaigns.models import Campaign
from notes.models import Note
from play.scene_setting import setting_of
from scenes.models import Scene
from tests.growth.tour_requests import picture
from tests.world.pages import fresh, page, shown


@pytest.fixture
def scene(table):
    return table.scene("Market day", start=True)


def setting(scene, for_gm=False):
    return setting_of(Campaign.objects.get(), Scene.objects.get(pk=scene.pk), for_gm)


def with_backdrop(note, subject):
    Note.objects.filter(pk=note.pk).update(backdrop=subject)
    return note


def test_a_shared_place_gives_its_name_and_the_backdrop_of_what_it_lies_in(table, scene):
    coast = with_backdrop(shown(table, "Coast", "place"), "coast")
    table.gm.does("set_scene_place", scene, place=shown(table, "Town", "place", coast))
    assert setting(scene).place.name == "Town"
    assert "coast-day" in setting(scene).picture


def test_a_secret_place_lends_the_table_nothing(table, scene):
    before = setting(scene)
    lair = with_backdrop(page(table, "Lair", "place"), "cave")
    table.gm.does("set_cover", lair, picture=picture())
    table.gm.does("set_scene_place", scene, place=lair)
    assert setting(scene) == before
    assert setting(scene, for_gm=True).place.is_secret


def test_a_secret_page_above_the_place_lends_no_backdrop(table, scene):
    coast = with_backdrop(shown(table, "Coast", "place"), "coast")
    lair = with_backdrop(page(table, "Lair", "place", coast), "cave")
    table.gm.does("set_scene_place", scene, place=shown(table, "Well", "place", lair))
    assert "coast-day" in setting(scene).picture
    assert "cave-day" in setting(scene, for_gm=True).picture


def test_a_place_in_the_bin_is_no_place(table, scene):
    town = shown(table, "Town", "place")
    table.gm.does("set_scene_place", scene, place=town)
    table.gm.post("delete_note", town)
    assert fresh(town).deleted_at
    assert setting(scene).place is None


def test_the_tv_can_load_the_cover_of_the_place(table, scene):
    town = shown(table, "Town", "place")
    table.gm.does("set_cover", town, picture=picture())
    table.gm.does("set_scene_place", scene, place=town)
    assert setting(scene).picture == table.screen.url("picture", fresh(town).cover_id)
    assert table.screen.client.get(setting(scene).picture).status_code == 200


def test_the_clock_picks_the_light(table, scene):
    table.gm.does("set_date", day=9, time="18:30")
    found = setting(scene)
    assert (found.date, found.time, found.part_of_day) == ("Day 9", "18:30", "evening")
    assert "-dusk" in found.picture
