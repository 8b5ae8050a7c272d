import pytest

from notes.links import LinkIndex
from notes.models import Note
from people import panels
from people.models import Relation
from tests.people.cast import key, met, page, relate


@pytest.fixture
def sisters(either):
    return met(either, "Tansy"), met(either, "Sunniva")


def add(table, source, label, target, **more):
    data = {"source": key(source), "label": label, "target": key(target), **more}
    return table.gm.client.post(table.gm.url("new_relation"), data)


def test_a_relation_starts_secret_and_shows_on_both_ends_once_revealed(either, sisters):
    tansy, sunniva = sisters
    assert add(either, tansy, "sister of", sunniva).status_code == 302
    assert "sister of Sunniva Secret" in either.gm.reads("person", tansy)
    for route in (["person", tansy], ["person", sunniva], ["web"], ["log"]):
        assert "sister" not in either.ana.get(*route).text
    either.gm.does("reveal_relation", Relation.objects.get(), on="on")
    assert "sister of Sunniva" in either.ana.reads("person", tansy)
    assert "sister of Sunniva" in either.ana.reads("person", sunniva)
    assert "Tansy sister of Sunniva" in either.ana.reads("web")


def test_a_known_relation_waits_until_both_ends_are_known(either):
    tansy, cult = met(either, "Tansy"), page(either, "The cult", "faction")
    relate(either, tansy, "worships with", cult)
    relate(either, either.gmc("Varr"), "worships", tansy)
    assert "worships" not in either.ana.get("person", tansy).text
    assert "Shown once they know of The cult" in either.gm.reads("person", tansy)
    either.gm.does("share_note", cult, audience="chosen", readers=[either.ana.seat.pk])
    assert "worships with The cult" in either.ana.reads("person", tansy)
    assert "worships" not in either.ben.get("person", tansy).text


def test_secrets_change_nothing_in_a_players_web(either, sisters):
    tansy, sunniva = sisters
    relate(either, tansy, "sister of", sunniva)

    def seen():
        html = either.ana.get("web", around=key(tansy)).text
        return html[html.index('id="web"') : html.index("</main>")]

    guild = page(either, "Guild", "faction", "everyone")
    before = seen()
    assert "Guild" not in before
    relate(either, sunniva, "spies on", tansy, secret=True)
    relate(either, tansy, "member of", guild, secret=True)
    relate(either, either.gmc("Varr"), "hunts", tansy)
    assert seen() == before


def test_the_same_relation_is_not_added_twice(either, sisters):
    add(either, sisters[0], "sister of", sisters[1])
    assert "“sister of” already" in add(either, sisters[0], "Sister Of", sisters[1]).text
    assert Relation.objects.count() == 1


def test_a_relation_needs_two_ends_that_are_there(either, sisters):
    tansy, sunniva = sisters
    private = either.note("Diary", by=either.ana)
    assert "two different ends" in add(either, tansy, "likes", tansy).text
    assert "no longer there" in add(either, tansy, "reads", private).text
    assert "Say how they are related" in add(either, tansy, " ", sunniva).text
    assert not Relation.objects.exists()


def test_each_change_is_undone(either, sisters):
    relation = relate(either, sisters[0], "sister of", sisters[1], secret=True)
    entries = [either.last_entry]
    either.gm.saves("edit_relation", relation, label="twin of")
    entries.append(either.last_entry)
    either.gm.does("reveal_relation", relation, on="on")
    entries.append(either.last_entry)
    either.gm.does("remove_relation", relation)
    entries.append(either.last_entry)
    states = []
    for entry in reversed(entries):
        either.gm.does("undo", entry)
        states.append(list(Relation.objects.values_list("label", "secret")))
    assert states == [[("twin of", False)], [("twin of", True)], [("sister of", True)], []]


def test_undo_does_not_bring_back_a_double(either, sisters):
    either.gm.does("remove_relation", relate(either, sisters[0], "sister of", sisters[1]))
    removal = either.last_entry
    relate(either, sisters[0], "sister of", sisters[1])
    assert "already" in either.gm.is_refused("undo", removal)
    assert Relation.objects.count() == 1


def test_an_edit_leaves_a_second_gms_reveal_standing(either, sisters):
    relation = relate(either, sisters[0], "sister of", sisters[1], secret=True)
    form = either.gm.form("edit_relation", relation) | {"label": "twin of"}
    either.gm.does("reveal_relation", relation, on="on")
    sent = {name: value for name, value in form.items() if value is not False}
    either.gm.client.post(either.gm.url("edit_relation", relation), sent)
    assert Relation.objects.values_list("label", "secret").get() == ("twin of", False)


def test_a_second_tap_is_told_that_it_is_done(either, sisters):
    relation = relate(either, sisters[0], "sister of", sisters[1], secret=True)
    for route in ("reveal_relation", "remove_relation"):
        either.gm.does(route, relation, on="on")
        assert either.gm.post(route, relation, on="on").status_code == 409


def test_a_relation_goes_into_the_bin_with_either_end_and_comes_back(either, sisters):
    relate(either, sisters[0], "sister of", sisters[1])
    either.gm.post("delete_character", sisters[1])
    assert "sister" not in either.gm.reads("person", sisters[0])
    either.gm.does("undo", either.last_entry)
    assert "sister of Sunniva" in either.gm.reads("person", sisters[0])


def test_the_other_end_is_found_by_search(either, sisters):
    page(either, "Sunken bell", "item")
    either.note("Sunday diary", by=either.ana)
    found = either.gm.get("relation_ends", picker="target", target_q="sun").text
    assert [name in found for name in ("Sunniva", "Sunken bell", "Tansy", "diary")] == [
        True, True, False, False,
    ]  # fmt: skip


@pytest.mark.parametrize("back", ["//example.com/c/", "https://example.com/", "/c/\n"])
def test_the_way_back_stays_on_the_site(table, back):
    assert table.gm.get("new_relation", back=back).context["back"] == table.gm.url("web")


def panel(person, note):
    person.seat.campaign.memo.clear()
    return panels.on_note(LinkIndex(person.seat), note)


def test_a_place_has_the_people_of_the_places_inside_it(either, sisters):
    tansy, sunniva = sisters
    town = page(either, "Brinemarket", "place", "everyone")
    inn = page(either, "The Dry Eel", "place", "everyone", parent=town)
    cellar = page(either, "The cellar", "place", parent=town)
    relate(either, tansy, "runs", inn)
    relate(either, sunniva, "hides in", cellar)
    relate(either, met(either, "Varr"), "banished from", town, outsider=True)
    relate(either, met(either, "Marl"), "lurks in", town, secret=True)
    for_gm, for_ana = panel(either.gm, town), panel(either.ana, town)
    assert [each.face.name for each in for_gm.locals] == ["Marl", "Sunniva", "Tansy"]
    assert [(each.face.name, each.how) for each in for_ana.locals] == [
        ("Tansy", "runs The Dry Eel")
    ]
    assert [each.label for each in for_ana.relations] == ["banished from"]


def test_places_that_lie_inside_each_other_do_not_hang_the_page(table):
    first = page(table, "First", "place")
    second = page(table, "Second", "place", parent=first)
    Note.objects.filter(pk=first.pk).update(parent=second)
    relate(table, table.gmc("Varr"), "lives in", second)
    assert len(panel(table.gm, first).locals) == 1


def test_a_player_gets_no_panel_where_nothing_is_known(either):
    guild = page(either, "Guild", "faction", "everyone")
    relate(either, met(either, "Varr"), "leads", guild, secret=True)
    assert panel(either.ana, guild) is None
