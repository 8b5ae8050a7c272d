import re

import pytest

from characters.models import Character
from notes.models import Note, PageKind
from scenes.models import Scene, SceneTie
from tests.maps.area import a_picture
from tests.table import text_of


def facts(scene):
    return Scene.objects.values_list("kind", "place", "dated", "backdrop").get(pk=scene.pk)


def prepared(table):
    varr = table.gmc("Varr")
    Character.objects.filter(pk=varr.pk).update(role="Toll collector", wants="a third of the load")
    scene = table.scene("Market day", varr)
    table.gm.does("set_scene_kind", scene, kind="talk")
    table.gm.does("set_scene_place", scene, title="Brinemarket")
    table.gm.does("set_scene_date", scene, day=9, time="18:30")
    table.gm.does("set_scene_backdrop", scene, backdrop="town")
    table.gm.does("tie_new_page", scene, kind="handout", title="The toll writ")
    return scene


def banner(table, scene):
    html = table.gm.get("scene", scene).content.decode()
    return re.search(r'id="prep-banner">\s*<img src="(.*?)"', html)[1]


@pytest.mark.parametrize("route", ["scene", "print_session"])
def test_the_page_and_the_print_hold_all_that_is_prepared(either, route):
    scene = prepared(either)
    page = either.gm.reads(route, scene if route == "scene" else scene.session)
    for words in ("Talk", "Brinemarket", "Day 9, 18:30", "The toll writ", "Toll collector"):
        assert words in page
    assert "Wants a third of the load" in page


def test_the_grid_shows_kind_and_place_and_leads_to_the_page(either):
    scene = prepared(either)
    grid = either.gm.get("scenes")
    assert "Talk · Brinemarket" in text_of(grid)
    assert f'href="{scene.get_absolute_url()}"' in grid.content.decode()


def test_each_change_is_undone(either):
    scene = prepared(either)
    for _ in range(5):
        either.gm.does("undo", either.last_entry)
    assert facts(scene) == ("", None, None, "")
    assert not SceneTie.objects.exists()


def test_the_table_hears_nothing_of_the_prep(table):
    prepared(table)
    assert not any(re.search("Market day|Brine|writ", line) for line in table.log(for_gm=False))


def test_a_copy_has_the_kind_place_backdrop_and_ties_but_no_date(either):
    scene = prepared(either)
    answer = either.gm.does("duplicate_scene", scene, open_it="on")
    copy = Scene.objects.latest("pk")
    assert answer["HX-Redirect"] == copy.get_absolute_url()
    assert facts(copy) == ("talk", Note.objects.get(title="Brinemarket").pk, None, "town")
    assert SceneTie.objects.get(scene=copy).note.title == "The toll writ"


def test_the_banner_is_the_nearest_picture_that_there_is(table):
    scene = table.scene("Ford")
    assert "road-day" in banner(table, scene)
    table.gm.does("set_scene_place", scene, title="The marsh")
    place = Note.objects.filter(title="The marsh")
    place.update(backdrop="marsh")
    assert "marsh-day" in banner(table, scene)
    cover = a_picture(table)
    place.update(cover=cover)
    assert banner(table, scene) == table.gm.url("picture", cover)
    table.gm.does("set_scene_backdrop", scene, backdrop="cave")
    table.gm.does("set_scene_date", scene, day=1, time="23:00")
    assert "cave-night" in banner(table, scene)


def test_a_backdrop_is_inherited_from_above_the_place_and_its_choice_shows_that(table):
    scene = prepared(table)
    town = Note.objects.get(title="Brinemarket")
    coast = table.note("The coast")
    Note.objects.filter(pk=coast.pk).update(backdrop="coast")
    Note.objects.filter(pk=town.pk).update(parent=coast)
    first_choice = re.compile(r'backdrops/(\w+)-[^>]*>\s*<input type="radio"\s+id="backdrop-none"')
    for page in (table.gm.get("scene", scene), table.gm.get("edit_note", town)):
        assert first_choice.search(page.text)[1] == "coast"
    table.gm.does("set_scene_backdrop", scene, backdrop="")
    assert "coast-dusk" in banner(table, scene)


def test_starting_a_scene_keeps_the_date_that_the_gm_gave_it(either):
    either.pc("Ash", either.ana)
    scene = prepared(either)
    either.gm.does("start_scene", scene)
    assert "Day 9, 18:30" in either.gm.reads("scene", scene)


def test_a_place_in_the_bin_is_not_named(table):
    scene = prepared(table)
    table.gm.does("delete_note", Note.objects.get(title="Brinemarket"))
    for page in (table.gm.reads("scene", scene), table.gm.reads("scenes")):
        assert "Talk · Brinemarket" not in page
    assert "Its place is in the bin" in table.gm.reads("scene", scene)


def test_only_a_place_can_be_a_scenes_place(table):
    scene = table.scene("Ford")
    assert "not a place" in table.gm.is_refused("set_scene_place", scene, place=table.note("Lore"))


def test_a_search_offers_a_new_place_unless_one_has_that_name(table):
    scene = table.scene("Ford")
    Note.objects.filter(pk=table.note("Brinemarket").pk).update(page_kind=PageKind.PLACE)
    assert table.gm.reads("scene_places", scene, q="brine") == (
        "Brinemarket Place Make the place “brine”"
    )
    assert table.gm.reads("scene_places", scene, q="brinemarket") == "Brinemarket Place"


def test_the_cast_search_leaves_out_those_who_are_cast(either):
    scene = either.scene("Ford", either.gmc("Varr"))
    either.gmc("Varro")
    assert either.gm.reads("scene_people", scene, q="varr") == "Varro"


def test_a_member_of_the_cast_has_the_grids_choices(table):
    varr = table.gmc("Varr")
    page = table.gm.reads("scene", table.scene("Ford", varr), who=varr.pk)
    for words in ("The Hulk", "Smug", "Bystander", "Sides with", "Hidden from the table", "Waive"):
        assert words in page


def test_a_skipped_scene_still_lists_its_cast(either):
    scene = either.scene("Ford", either.gmc("Varr"))
    either.gm.does("skip_scene", scene, on="on")
    assert re.search("Cast .*Varr", either.gm.reads("scene", scene))


def test_a_frame_has_no_editor_to_put_over_what_is_typed(either):
    scene = prepared(either)
    address = either.gm.url("edit_scene", scene)
    assert b'name="aloud"' in either.gm.client.get(address).content
    frame = either.gm.client.get(address, headers={"Live-Stamp": "none"}).content.decode()
    assert '<div id="prep-editor" hx-morph-skip></div>' in frame
    assert "Toll collector" in frame


def test_a_conflict_is_shown_in_place(either):
    scene = prepared(either)
    opened = either.gm.form("edit_scene", scene)
    either.gm.saves("edit_scene", scene, aloud="Theirs")
    page = text_of(either.gm.post("edit_scene", scene, **opened | {"aloud": "Mine"}))
    assert re.search("saved this while you were writing.*Theirs.*Mine.*Toll collector", page)


def test_an_open_scenes_editor_leads_back_to_where_it_was_opened(table):
    scene = table.scene("Ford", start=True)
    form = table.gm.form("edit_scene", scene)
    assert table.gm.post("edit_scene", scene, **form).url == table.gm.url("play")
    assert table.gm.post("edit_scene", scene, **form, stay="on").url == scene.get_absolute_url()


def test_the_forecast_runs_only_when_it_is_asked_for(table):
    table.pc("Ash", table.ana)
    scene = table.scene("Ford", table.gmc("Varr"))
    assert "The party wins" not in table.gm.reads("scene", scene)
    address = table.gm.url("forecast", scene)
    part = table.gm.client.get(address, {"in_prep": "on"}, headers={"HX-Request": "true"})
    assert "The party wins" in text_of(part)
    assert b"<h1" not in part.content
