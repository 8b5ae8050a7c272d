import pytest

from characters.models import Character
from people.faces import faces_for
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
