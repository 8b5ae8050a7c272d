import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from notes.models import Note
from tests.world.pages import many, page, shown, tree
from world.outline import _nodes, _Rows
from world.tree import cookie_name


def test_pages_stand_by_kind_and_parent_and_branches_stay_shut_until_opened(either):
    coast = page(either, "Coast", "place")
    town = page(either, "Town", "place", coast)
    inn = page(either, "Inn", "place", town)
    page(either, "Guild", "faction")
    assert tree(either.gm) == ["Coast (1)", "Guild"]
    assert tree(either.gm, open=f"{coast.pk}-1") == ["Coast", "  Town (1)", "Guild"]
    assert tree(either.gm, inn) == ["Coast", "  Town", "    Inn", "Guild"]
    assert tree(either.gm, inn, open=f"{coast.pk}-0") == ["Coast (1)", "Guild"]


def test_a_heading_has_shortcuts_to_its_pages_that_are_filed_in_plain_notes(either):
    page(either, "Well", "place")
    top = page(either, "Campaign")
    coast = page(either, "Coast", "place", page(either, "Atlas", parent=top))
    page(either, "Town", "place", coast)
    page(either, "Wardens", "faction", coast)
    page(either, "Guild", "faction", top)
    page(either, "Sword", "item", top)
    headed = ["Well", "Coast (in Atlas)", "Guild (in Campaign)"]
    assert tree(either.gm) == headed
    opened = ["  Campaign", "    Atlas", "      Coast", "        Town", "        Wardens"]
    assert tree(either.gm, coast) == [*headed, *opened, "    Guild", "    Sword"]
    ids = re.findall(r'\sid="([^"]+)"', either.gm.get("note", coast).text)
    assert len(ids) == len(set(ids))


def test_shortcuts_are_paged_and_leave_the_only_branch_open(table):
    many(table, 30, "Pool", parent=page(table, "Campaign"), page_kind="place")
    assert tree(table.gm)[-3:] == ["Pool 24 (in Campaign)", "5 more", "  Campaign (30)"]
    assert tree(table.gm, open="place-2")[:2] == ["25 earlier", "Pool 25 (in Campaign)"]


def test_a_heading_stays_at_the_stretch_with_the_shortcut_that_leads_to_the_page(table):
    pools = many(table, 30, "Pool", parent=page(table, "Campaign"), page_kind="place")
    for at in (pools[27], page(table, "Islet", "place", pools[27])):
        assert tree(table.gm, at)[:2] == ["25 earlier", "Pool 25 (in Campaign)"]


def test_a_shortcut_says_where_its_thread_is_and_comes_last_once_that_has_ended(table):
    top = page(table, "Campaign")
    debt = page(table, "A debt", "thread", top)
    bell = page(table, "Bell", "thread", top, "- [x] Dive\n- [ ] Ring it")
    for thread in (debt, page(table, "Wager", "thread")):
        table.gm.does("set_thread_status", thread, status="done")
    headed = ["Bell (in Campaign)", "Wager (Done)", "A debt (in Campaign)"]
    assert tree(table.gm, bell) == [*headed, "  Campaign", "    A debt (Done)", "    Bell (1 of 2)"]


def test_a_players_shortcut_names_no_secret_page(table):
    top = shown(table, "Campaign")
    shown(table, "Coast", "place", page(table, "Doomed", parent=top))
    page(table, "Lair", "place", top)
    page(table, "My den", "place", top, by=table.ana)
    assert tree(table.ana) == ["Coast (in Campaign)", "  Campaign (2)"]
    assert tree(table.gm) == ["Coast (in Doomed)", "Lair (in Campaign)", "  Campaign (2)"]


def test_the_next_page_remembers_what_was_open(table):
    coast = page(table, "Coast", "place")
    town = page(table, "Town", "place", coast)
    remembered = table.gm.get("note", town).context["tree"].remembered
    table.gm.client.cookies[cookie_name(table.campaign.pk)] = remembered
    assert tree(table.gm) == ["Coast", "  Town"]


def test_a_long_branch_is_paged_and_opens_at_the_page(table):
    pools = many(table, 60, "Pool", parent=(marsh := page(table, "Marsh", "place")))
    assert tree(table.gm, marsh)[-2:] == ["  Pool 24", "  35 more"]
    rows = tree(table.gm, pools[30])
    assert [rows[1], rows[2], rows[-1]] == ["  25 earlier", "  Pool 25", "  10 more"]
    assert tree(table.gm, open=f"{marsh.pk}-99")[-1] == "  Pool 59"


def test_a_player_gets_nothing_of_a_secret_parent_or_child(table):
    coast = shown(table, "Coast", "place", backdrop="coast")
    well = shown(table, "Well", "place")
    page(table, "Hoard", "item", well)
    lair = Note.objects.create(  # last, since the others are found as the newest
        pk=987654, campaign=table.campaign, title="Lair", parent=coast, backdrop="cave"
    )
    Note.objects.filter(pk=well.pk).update(parent=lair)
    assert tree(table.ana, well) == ["Coast", "  Well"]
    for route, rows in (("note", [well]), ("note", [coast]), ("notes", []), ("new_note", [])):
        html = table.ana.get(route, *rows).text
        assert not re.search(r"Lair|Hoard|987654|<img src=\S*cave-\S* alt=\"\">", html)
    assert "coast-" in table.ana.get("note", well).context["banner"].picture
    assert "cave-" in table.gm.get("note", well).context["banner"].picture
    assert table.ana.get("notes").context["total"] == 2
    assert tree(table.ana, open="987654-1") == ["Coast (1)"]
    assert tree(table.ana, find="lair") == []


def test_a_private_note_is_in_its_authors_tree_alone(table):
    town = shown(table, "Town", "place")
    page(table, "My hunch", parent=town, by=table.ana)
    page(table, "Diary", by=table.ana)
    assert tree(table.ana, town) == ["Town", "  My hunch", "Diary"]
    assert tree(table.gm, town) == tree(table.ben, town) == ["Town"]
    as_ana = table.gm.client.get(f"/as/{table.ana.seat.pk}{table.gm.url('note', town)}")
    assert as_ana.status_code == 200
    assert not re.search("hunch|Diary", as_ana.text)


def test_find_matches_titles_and_says_where_each_is(table):
    coast = page(table, "Coast", "place")
    page(table, "The Éel inn", "place", coast)
    page(table, "Eel", "item")
    assert tree(table.gm, find="eel") == ["Eel (Item)", "The Éel inn (Coast)"]


def test_the_tree_follows_each_change(table):
    town = page(table, "Town", "place")
    assert tree(table.ana) == []
    table.gm.does("share_note", town, audience="chosen", readers=[table.ana.seat.pk])
    table.gm.saves("edit_note", town, title="City")
    assert (tree(table.ana), tree(table.ben)) == (["City"], [])


def test_a_ring_from_a_file_hides_no_page(table):
    one = page(table, "One", "place")
    two = page(table, "Two", "place", one)
    Note.objects.filter(pk=one.pk).update(parent=two)
    assert sorted(each.strip() for each in tree(table.gm, one)) == ["One", "Two"]


def test_each_page_hangs_under_the_nearest_that_is_readable():
    chance = random.Random(5)
    for _ in range(50):
        ids = chance.sample(range(1, 100), 30)
        parents = {pk: chance.choice([None, *ids[:place]]) for place, pk in enumerate(ids)}
        readable = set(chance.sample(ids, 15))
        rows = [(pk, "", parents[pk], "note", "", "open", "gm", None, None, "", "") for pk in ids]
        for pk, node in _nodes(_Rows(rows, [], b""), readable, is_gm=False).items():
            above = parents[pk]
            while above and above not in readable:
                above = parents[above]
            assert node.parent == above


@pytest.mark.parametrize("route", ["notes", "note", "timeline"])
def test_a_frame_of_a_large_world_has_few_rows_and_no_more_queries(table, route):
    marsh = page(table, "Marsh", "place")
    many(table, 3, parent=marsh, dated=5)

    def measured():
        rows = [marsh] if route == "note" else []
        table.gm.get(route, *rows)
        with CaptureQueriesContext(connection) as queries:
            return len(table.gm.get(route, *rows).text), len(queries)

    _, few = measured()
    many(table, 4000, parent=marsh, dated=5)
    size, queries = measured()
    assert queries == few
    assert size < 150_000
