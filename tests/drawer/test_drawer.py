"""The drawer on the GM's Play page."""

import html
import re
from collections import Counter

import pytest
from django.test import RequestFactory

from campaigns.models import Seat
from play.drawer.contents import drawer_for
from play.drawer.embedding import embedded
from scenes.models import Appearance


def drawer(person, *trail):
    response = person.get("play", drawer=trail)
    assert response.status_code == 200
    found = re.search(r'<aside class="drawer.*</aside>', response.content.decode(), re.S)
    return found[0] if found else ""


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def test_a_place_has_its_secrets_and_those_who_lie_in_wait(either):
    ford = either.note("The ford", "Shallow.\n\n> [!secret]\n> It is deep.", kind="place")
    ambush = either.scene("The ambush", either.gmc("Varr"))
    either.gm.does("set_scene_place", ambush, place=ford)

    shown = drawer(either.gm, f"notes/{ford.pk}/")

    assert either.gm.url("reveal_passage", ford) in shown
    assert "It is deep." in shown
    assert 'aria-label="Varr"' in shown
    assert "Lying in wait Next scene here: The ambush" in words(shown)


def test_whatever_it_shows_leaves_one_h1_and_no_id_twice(either):
    ash, varr = either.pc("Ash", either.ana), either.gmc("Varr")
    scene = either.scene("The market", varr, start=True)
    ford = either.note("The ford", "- [ ] Cross")
    expected = {
        f"notes/{ford.pk}/": "Cross",
        f"maps/{ford.pk}/": "Cross",
        f"people/{varr.pk}/": "Open the sheet",
        f"characters/{ash.pk}/": "Add a condition",
        f"characters/{ash.pk}/xp/": "XP",
        f"scenes/{scene.pk}/": "Cast Varr",
        "call/": "Who rolls",
        "downtime/": "Award XP",
        "rules/": "Rules",
        "search/?q=ford": "Search",
    }
    for address, phrase in expected.items():
        page = either.gm.get("play", drawer=address).content.decode()
        ids = Counter(re.findall(r'\sid="([^"]+)"', page))
        assert [name for name, count in ids.items() if count > 1] == [], address
        assert page.count("<h1") == 1, address
        assert phrase in words(page[page.index('<aside class="drawer') :]), address
        pattern = html.unescape(re.search(r'data-opens="([^"]+)"', page)[1])
        assert re.fullmatch(pattern, address.partition("?")[0])


def test_a_rule_opens_by_its_anchor(table):
    shown = drawer(table.gm, "rules/#task-stealth")

    assert shown.count("<article") == 1
    assert 'aria-label="Stealth"' in shown
    assert f'href="{table.gm.url("rules")}#task-stealth"' in shown


def test_only_a_trail_of_two_has_a_way_back(table):
    assert "drawer-back" not in drawer(table.gm, "call/")
    assert "drawer-back" in drawer(table.gm, "rules/", "call/")


def test_what_is_deleted_is_said_to_be_gone_until_it_is_back(table):
    varr = table.gmc("Varr")
    table.gm.does("delete_character", varr)
    assert "No longer there" in drawer(table.gm, f"characters/{varr.pk}/")

    table.gm.does("undo", table.last_entry)
    assert "Varr" in drawer(table.gm, f"characters/{varr.pk}/")


@pytest.mark.parametrize(
    "address",
    [
        "table/",
        "../2/notes/1/",
        "//example.test/",
        "/?drawer=call/",
        f"notes/{'9' * 30}/",
        "characters/1/task/",
    ],
)
def test_an_address_that_is_not_for_the_drawer_shows_nothing_of_it(table, address):
    shown = drawer(table.gm, address)

    assert "No longer there" in shown
    assert "href" not in re.sub(r"<svg.*?</svg>", "", shown)


def test_a_player_has_no_drawer(either):
    either.pc("Ash", either.ana)
    plot = either.note("The plot", "Zarquon")
    page = either.ana.get("play", drawer=f"notes/{plot.pk}/").content.decode()

    assert "Zarquon" not in page
    assert 'id="drawer' not in page


def test_embedding_renames_ids_and_whatever_names_them():
    markup = '<h1 id="a">A</h1><label for="b"><form hx-include="#c" aria-describedby="a b">'

    assert embedded(markup, "x-") == (
        '<h2 data-title id="x-a">A</h2><label for="x-b">'
        '<form hx-include="#x-c" aria-describedby="x-a x-b">'
    )


def test_embedding_leaves_words_and_other_addresses_alone():
    markup = '<a href="/rules/#a" title="<h1> id=b </h1>">It says id="a" and #a</a>'

    assert embedded(markup, "x-") == markup


def follow(table, address):
    """Gives a function that renders the next frame of one stream's drawer."""
    request = RequestFactory().get(table.gm.url("play"), {"drawer": address})
    request.user = table.gm.seat.user

    def frame():
        return drawer_for(request, Seat.objects.get(pk=table.gm.seat.pk))

    frame()
    return frame


def test_a_beat_shows_at_once_on_the_sheet_that_it_changes(table):
    ash, bree = table.pc("Ash", table.ana, battle=1), table.pc("Bree", table.ben, battle=1)
    varr = table.gmc("Varr")
    table.battle(Varr="the_hulk")
    table.play(table.ana, ash, "6 / 1")
    table.play(table.ben, bree, "2 / 3")
    sheet = follow(table, f"characters/{varr.pk}/")
    before = words(sheet().contents.html)

    table.resolve()

    after = words(sheet().contents.html)
    assert table.hp(varr) < 10
    assert after != before
    assert after in words(drawer(table.gm, f"characters/{varr.pk}/"))


def test_the_start_of_a_fight_shows_at_once_on_the_scenes_page(either):
    either.pc("Ash", either.ana)
    scene = either.scene("Market", either.gmc("Varr"), start=True)
    page = follow(either, f"scenes/{scene.pk}/")
    assert "avatar foes" in page().contents.html

    varr = Appearance.objects.get(character__is_gmc=True)
    either.gm.does("start_encounter", scene, **{f"side-{varr.pk}": "party"})

    assert "avatar foes" not in page().contents.html


def test_an_edit_between_beats_shows_at_once(table):
    ash = table.pc("Ash", table.ana, battle=1)
    table.gmc("Varr")
    ford = table.note("The ford", "Shallow.")
    table.battle(Varr="the_smooth")
    table.play(table.ana, ash, "6 / 1")
    page = follow(table, f"notes/{ford.pk}/")

    table.gm.saves("edit_note", ford, text="Deep.")
    table.resolve()

    assert "Deep." in page().contents.html
