import re

import pytest

from notes import passages
from notes.models import Note, PageKind
from notes.stored import Property
from scenes.models import Scene
from tests.growth.tour_requests import picture
from tests.table import text_of
from tests.world.pages import fresh, page, second_gm, shown
from world import kinds


def test_the_banner_says_what_players_can_read(table):
    town = page(table, "Town", "place", text="Salt. %%Rot.%%", subtitle="Market town")
    assert "Market town Town GM only" in table.gm.reads("note", town)
    table.gm.does("share_note", town, audience="everyone")
    assert "Players can read this, except 1 secret" in table.gm.reads("note", town)
    assert "secret" not in table.ana.reads("note", town)
    table.gm.does("share_note", town, audience="chosen", readers=[table.ana.seat.pk])
    assert "Ana can read this, except 1 secret" in table.gm.reads("note", town)


def test_a_cover_goes_in_front_of_the_backdrop_and_players_can_load_it(table):
    town = shown(table, "Town", "place")
    assert table.ana.post("set_cover", town, picture=picture()).status_code == 403
    table.gm.does("set_cover", town, picture=picture())
    address = table.ana.get("note", town).context["banner"].picture
    assert address == table.ana.url("picture", fresh(town).cover_id)
    assert table.ana.client.get(address).status_code == 200
    table.gm.does("set_cover", town, remove="on")
    assert "backdrops/" in table.ana.get("note", town).context["banner"].picture


def test_only_known_properties_reach_a_player_and_never_their_secrets(table):
    guild = shown(table, "Guild")
    facts = [
        ["Ruler", "[[Guild]] %%puppets%%", True],
        ["Debt", "ruinous", False],
        ["Heir", "%%impostor%%", True],
    ]
    town = shown(table, "Town", properties=facts, aliases="Smugglerton")
    html = table.ana.get("note", town).text
    assert not re.search("puppets|Debt|ruinous|Heir|impostor|Smugglerton", html)
    assert f'href="{guild.get_absolute_url()}"' in html.partition('id="facts"')[2]
    assert re.search("puppets.*ruinous.*impostor.*Smugglerton", table.gm.reads("note", town))
    for word in ("puppets", "ruinous", "smugglerton"):
        assert len(table.gm.get("notes", q=word).context["cards"]) == 1
        assert table.ana.get("notes", q=word).context["cards"] == []
    assert len(table.ana.get("notes", q="ruler").context["cards"]) == 1


def test_a_mention_quotes_its_sentence_as_the_viewer_may_read_it(table):
    town = shown(table, "Town", "place")
    shown(table, "Tale", text="First. Six wagons %%of gold %%reached **[[Town]]** by dusk. Last.")
    shown(table, "Plot", text="> [!secret]\n> Burn [[Town]].")
    assert "Tale “Six wagons reached Town by dusk.” Note" in table.ana.reads("note", town)
    assert not re.search("gold|Burn", table.ana.get("note", town).text)
    assert "Plot “Burn Town .” Note With a secret" in table.gm.reads("note", town)


def test_a_place_shows_players_only_the_scenes_that_have_started(either):
    town = shown(either, "Town", "place")
    either.scene("Market day", start=True)
    either.scene("The ambush")
    Scene.objects.update(place=town)
    assert "Market day Now playing The ambush Planned" in either.gm.reads("note", town)
    assert "Scenes here Market day" in either.ana.reads("note", town)
    assert "ambush" not in either.ana.get("note", town).text


@pytest.mark.parametrize("kind", PageKind)
def test_a_new_page_starts_with_its_kinds_template(table, kind):
    town = page(table, "Town", "place")
    form = table.gm.get("new_note", kind=kind, parent=town.pk, title="New").context["form"]
    values = [form[name].value() for name in ("title", "kind", "parent", "text")]
    assert values == ["New", kind, town.pk, kinds.template(kind, keeps_secrets=True)]
    assert passages.public(values[-1]).strip() == kinds.template(kind, False).strip()
    assert "secret" not in (table.ana.get("new_note", kind=kind).context["form"]["text"].value())


def test_like_pages_in_two_places_are_two_pages(table):
    for title in ("North", "South"):
        page(table, "Inn", "place", page(table, title, "place"))
    assert Note.objects.filter(title="Inn").count() == 2


def test_two_gms_keep_each_others_details_and_are_told_of_a_clash(table):
    town = page(table, "Town", "place")
    form = table.gm.form("edit_note", town)
    second_gm(table).saves("edit_note", town, icon="castle", subtitle="Port")
    refused = table.gm.post("edit_note", town, **form | {"subtitle": "Village", "aliases": "Home"})
    assert "Someone changed this to “Port” meanwhile" in text_of(refused)
    again = {name: refused.context["form"].data[name] for name in form}
    assert table.gm.post("edit_note", town, **again).status_code == 302
    town = fresh(town)
    assert (town.icon, town.subtitle, town.aliases) == ("castle", "Village", ("Home",))


def test_a_refusal_hands_back_all_that_was_typed(table):
    rows = {"properties-0-name": "", "properties-0-value": "Nameless", "properties-0-known": "on"}
    town = page(table, "Town")
    html = table.gm.post("new_note", title="Inn", parent=town, day=7, icon="beer", **rows).text
    assert "Name the property that says “Nameless”" in html
    for kept in ('value="Nameless"', 'value="7"', rf'value="{town.pk}"\s+selected'):
        assert re.search(kept, html)
    assert re.search(r'value="beer"[^>]*checked', html)


def test_lists_and_long_values_from_a_file_outlast_the_editor(table):
    town = page(table, "Town")
    stored = (Property("Gates", ("North", "[[Ford, old]]")), Property("Tale", "One\ntwo " * 300))
    Note.objects.update(properties=stored)
    rows = table.gm.form("edit_note", town)["properties"]
    table.gm.saves("edit_note", town, properties=rows.replace("North", "North, East"))
    gates = Property("Gates", ("North", "East", "[[Ford, old]]"))
    assert fresh(town).properties == (gates, stored[1])


def test_history_keeps_and_restores_aliases_and_properties(table):
    town = page(table, "Town", aliases="Home", properties=[["Ruler", "Marl", False]])
    table.gm.saves("edit_note", town, aliases="", properties="[]")
    assert re.search(
        "Other names Home Properties Ruler: Marl", table.gm.reads("note_history", town)
    )
    table.gm.does("restore_version", town, version=1)
    assert (fresh(town).aliases, fresh(town).properties) == (
        ("Home",),
        (Property("Ruler", "Marl"),),
    )


def test_a_reader_of_a_players_note_may_add_to_it_but_not_move_it(table):
    town = shown(table, "Town", "place")
    hunch = shown(table, "Hunch", by=table.ana)
    table.ben.saves("edit_note", hunch, subtitle="A theory")
    form = table.ben.form("edit_note", hunch) | {"parent": town.pk}
    assert table.ben.post("edit_note", hunch, **form).status_code == 403
    assert (fresh(hunch).subtitle, fresh(hunch).parent) == ("A theory", None)


def test_the_front_page_has_top_places_open_threads_and_an_empty_state(either):
    assert "Every world starts with one place" in either.gm.reads("notes")
    assert "What the GM shows you will be here" in either.ana.reads("notes")
    page(either, "Town", "place", page(either, "Coast", "place"))
    page(either, "Quest", "thread")
    page(either, "Errand", "thread", status="done")
    context = either.gm.get("notes").context
    assert [card.node.title for card, _ in context["places"]] == ["Coast", "Town"]
    assert [card.node.title for card in context["threads"]] == ["Quest"]
    assert [card.node.title for card in context["cards"]] == ["Errand", "Quest", "Town", "Coast"]


def test_a_page_is_called_by_its_kind_wherever_it_is_listed(table):
    gm, varr = table.gm, table.gmc("Varr")
    town = page(table, "Town", "place", text="Home of [[Varr]].")
    assert "Mentioned in Town place" in gm.reads("mentions", "character", varr)
    assert "Place Town" in gm.reads("mentions", "note", town)
    assert [hit.sort for hit in gm.get("search", q="town").context["hits"]] == ["Place"]
    assert gm.get("link_names", q="town").json() == {"names": [["Town", "place"]]}
    gm.does("delete_note", town)
    assert "Town Place" in gm.reads("bin")


def test_the_pictures_and_the_bin_stand_beside_the_tree(table):
    shown(table, "Town", "place")
    page(table, "Lair", "place")
    for route in ("pictures", "bin"):
        assert "Places Lair" in table.gm.reads(route)
        assert "Places Town" in table.ana.reads(route)
        assert "Lair" not in table.ana.reads(route)


def test_two_new_pages_that_differ_only_in_their_tags_are_both_made(table):
    made = [page(table, "Inn", tags=tag) for tag in ("north", "south")]
    assert [each.tags for each in made] == [["north"], ["south"]]
