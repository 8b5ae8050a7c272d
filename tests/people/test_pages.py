import pytest
from django.utils import timezone

from campaigns.emblems.designs import design_for
from campaigns.models import Picture
from characters.actions import set_portrait
from characters.models import Character
from encounters.models import Encounter
from people.ends import End
from people.faces import faces_at, faces_for, sides_of
from scenes.models import Scene, SceneKind
from tests.maps.area import a_map, a_picture
from tests.people.cast import key, met, page, relate


def test_a_player_reads_the_role_and_description_but_no_secret_of_a_gmc(either):
    varr = met(either, "Varr")
    either.gm.does("describe_person", varr, role="Toll collector")
    either.gm.does("describe_person", varr, wants="A quiet zebra")
    either.gm.saves("edit_description", varr, public="Tall. %%A zebra in truth.%%")
    either.gm.saves("edit_gm_notes", varr, notes="Zebra notes")
    assert "Varr Toll collector" in either.ana.reads("person", varr)
    assert "Tall." in either.ana.reads("person", varr)
    for route in (["person", varr], ["characters"], ["web"], ["log"]):
        assert b"zebra" not in either.ana.get(*route, person=key(varr)).content.lower()
    assert "A zebra in truth" in either.gm.reads("person", varr)
    assert "Toll collector" in either.gm.reads("characters")
    assert "Wants A quiet zebra" in either.gm.reads("characters", q="zebra quiet")


def test_a_gmc_who_is_not_met_has_no_page_or_face_for_a_player(either):
    varr = either.gmc("Varr")
    assert either.ana.get("person", varr).status_code == 404
    assert "Varr" not in either.ana.reads("characters")
    assert faces_for(either.ana.seat, [varr]) == []
    assert [face.is_secret for face in faces_for(either.gm.seat, [varr])] == [True]


def test_a_scene_makes_a_face_and_says_where_it_was_met(either):
    varr = either.gmc("Varr")
    either.scene("The ford", varr, start=True)
    assert "People we have met Varr" in either.ana.reads("characters")
    assert "Where we met The ford" in either.ana.reads("person", varr)


def test_a_players_link_to_a_gmc_leads_to_the_face(either):
    varr = met(either, "Varr")
    note = either.note("Rumours", "[[Varr]]", audience="everyone")
    assert either.ana.url("person", varr) in either.ana.get("note", note).text
    assert "Mentioned in Rumours" in either.ana.reads("person", varr)


def test_a_note_on_a_person_stands_among_the_faces_for_its_readers(either):
    page(either, "Old Marl", "person", audience="everyone", subtitle="Weigher")
    page(either, "The spy", "person")
    page(either, "Bandits", "person", audience="everyone", icon="folder")
    assert "Bandits" not in either.ana.reads("characters")
    assert "Old Marl Weigher" in either.ana.reads("characters")
    assert "The spy" not in either.ana.reads("characters")
    assert "The spy GM only" in either.gm.reads("characters")


def disguise(table, gmc, alias):
    scene = table.scene("The inn", start=True)
    table.gm.does("add_to_cast", scene, character=gmc, alias=alias)


def test_a_stranger_is_only_an_alias(either):
    ash, varr = either.pc("Ash", either.ana), either.gmc("Varr")
    either.gm.does("describe_person", varr, role="Toll collector")
    relate(either, ash, "hunts", varr)
    disguise(either, varr, "The hooded man")
    assert "The hooded man A stranger" in either.ana.reads("characters")
    for route in ("characters", "web", "relations"):
        html = either.ana.get(route, around=key(varr), person=key(varr)).text
        assert not any(word in html for word in ("Varr", "Toll collector", "hunts"))
    assert either.ana.get("person", varr).status_code == 404


def test_a_known_face_does_not_change_while_it_wears_a_disguise(either):
    varr = either.gmc("Varr")
    either.gm.does("end_scene", either.scene("The ford", varr, start=True))
    before = either.ana.reads("person", varr)
    disguise(either, varr, "The hooded man")
    assert either.ana.reads("person", varr) == before


def test_a_player_sets_the_role_of_their_own_pc_and_nothing_else(either):
    ash, varr = either.pc("Ash", either.ana), met(either, "Varr")
    either.ana.does("describe_person", ash, role="Guard")
    assert either.ben.post("describe_person", ash, role="Fool").status_code == 403
    assert either.ana.post("describe_person", varr, role="Fool").status_code == 403
    assert either.ana.post("describe_person", ash, wants="Gold").status_code == 403
    assert "Ash Guard" in either.ben.reads("characters")


def test_a_role_is_undone_apart_from_a_want(either):
    varr = either.gmc("Varr")
    either.gm.does("describe_person", varr, role="Captain")
    entry = either.last_entry
    either.gm.does("describe_person", varr, wants="Gold")
    either.gm.does("undo", entry)
    assert Character.objects.values_list("role", "wants").get() == ("", "Gold")


@pytest.mark.parametrize(("field", "limit"), [("role", 80), ("wants", 200)])
def test_what_is_too_long_is_refused_with_its_limit(table, field, limit):
    refusal = table.gm.is_refused("describe_person", table.gmc("Varr"), **{field: "x" * 201})
    assert f"the limit is {limit}" in refusal


def test_a_face_does_not_change_when_its_owner_leaves_and_comes_back_in_disguise(either):
    varr = either.gmc("Varr")
    ford = either.scene("The ford", varr, start=True)
    either.gm.does("remove_from_cast", either.appearance(ford, varr))
    before = either.ana.reads("person", varr)
    either.gm.does("add_to_cast", ford, character=varr, alias="The hooded man")
    assert either.ana.reads("person", varr) == before
    assert "The hooded man A stranger" in either.ana.reads("characters")


def test_a_portrait_is_served_as_before_while_its_owner_is_in_disguise(either):
    varr = either.gmc("Varr")
    picture = a_picture(either)
    set_portrait(either.gm.seat, varr, picture)
    either.gm.does("end_scene", either.scene("The ford", varr, start=True))
    disguise(either, varr, "The hooded man")
    address = either.ana.url("portrait", varr, picture)
    assert address in either.ana.get("characters").text
    assert address not in either.ana.get("play").text
    assert either.ana.get("portrait", varr, picture).status_code == 200
    assert either.ana.get("small_picture", picture).status_code == 200


@pytest.mark.parametrize("name", ["Tansy", "Ash", "Old Marl"])
def test_an_impostor_gets_no_second_card(table, name):
    table.pc("Ash", table.ana)
    met(table, "Tansy")
    page(table, "Old Marl", "person", audience="everyone")
    disguise(table, table.gmc("Varr"), name)
    assert "A stranger" not in table.ana.reads("characters")


def test_a_face_does_not_tell_the_table_of_a_fight_that_is_only_planned(table):
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    scene = table.scene("Dinner", varr, start=True)
    Scene.objects.filter(pk=scene.pk).update(kind=SceneKind.FIGHT)
    assert sides_of(table.gm.seat, [varr.pk]) == {varr.pk: "foes"}
    assert sides_of(table.ana.seat, [varr.pk]) == {}
    Encounter.objects.create(scene=scene)
    assert sides_of(table.ana.seat, [varr.pk]) == {varr.pk: "foes"}


def test_a_page_has_its_own_icon_beside_a_relation(table):
    inn = page(table, "The Dry Eel", "place", icon="beer")
    assert [face.icon for face in faces_at(table.gm.seat, [End.of(inn)]).values()] == ["beer"]


def test_a_page_on_a_person_picks_an_emblem_that_shows_wherever_its_face_does(either):
    mule = page(either, "Duchess", "person", audience="everyone")
    relate(either, either.pc("Ash", either.ana), "feeds", mule)
    coast = a_map(either)
    either.gm.does("add_pin", coast, x=1, y=1, note=mule)
    assert "Let the name pick it" in either.gm.reads("note", mule)
    assert "Let the name pick it" not in either.ana.reads("note", mule)
    assert either.ana.post("set_page_emblem", mule, charge="skull").status_code == 403
    either.gm.does("set_page_emblem", mule, charge="shoe")
    either.gm.does("set_page_emblem", mule, colour="umber", field="pale")
    for route in (["characters"], ["web"], ["note", mule], ["map", coast]):
        assert "umber-pale-shoe" in either.ana.get(*route).text
    either.gm.does("set_page_emblem", mule, reset="on")
    assert str(design_for("Duchess")) in either.ana.get("characters").text


def test_a_face_whose_cover_is_in_the_bin_is_an_emblem_again(table):
    cover = a_picture(table)
    page(table, "Duchess", "person", audience="everyone", cover=cover)
    assert table.ana.url("small_picture", cover) in table.ana.get("characters").text
    Picture.objects.filter(pk=cover.pk).update(deleted_at=timezone.now())
    assert str(design_for("Duchess")) in table.ana.get("characters").text
