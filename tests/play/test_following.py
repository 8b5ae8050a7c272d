import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.table import text_of


def test_the_tv_follows_the_gm_and_a_phone_its_character(table):
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    for title, away in (("Cellar", bree), ("Roof", ash)):
        scene = table.scene(title)
        table.gm.does("remove_from_cast", table.appearance(scene, away))
        table.gm.does("start_scene", scene)
    assert "Roof" in table.screen.reads("screen")
    table.gm.does("watch_scene", scene.pk - 1)
    assert "Cellar" in table.screen.reads("screen")
    assert re.search("Roof [^“]* Bree: Hit Points", table.ben.reads("play"))


def test_a_player_on_another_page_hears_that_the_table_waits(table):
    ash, _ = table.pc("Ash", table.ana), table.pc("Bree")
    table.battle()
    assert "The table is waiting for Ash" in table.ana.reads("character", ash)


def test_the_sample_is_one_tap_from_four_against_six(table):
    page = table.gm.client.post("/sample/", follow=True)
    assert "Start Battle" in text_of(page)
    assert "1st of 4 scenes" in text_of(page)
    assert "Picture · behind the scene" in text_of(page)
    assert page.content.count(b'class="avatar party"') == 4
    assert page.content.partition(b'id="lineup"')[0].count(b'class="avatar foes"') == 6


def test_in_a_crowd_a_count_has_two_tokens_on_the_tv(table):
    table.pc("Ash")
    for number in range(13):
        table.gmc(f"G{number}")
    current = table.battle(**{f"G{number}": "the_smooth" for number in range(13)})
    table.gm.does("play_defaults", current)
    assert "3 G0 3 G1 +11" in table.screen.reads("screen")
    assert table.gm.reads("play").count("attacks Ash") == 13


def test_queries_do_not_grow_with_the_cast(table):
    table.pc("Ash", table.ana)
    table.gmc("Brute")
    scene = table.battle(Brute="the_hulk").encounter.scene
    pages = [(table.gm, name) for name in ("play", "scenes", "characters", "log", "table")]
    pages += [(table.ana, "play"), (table.screen, "screen")]

    def count():
        with CaptureQueriesContext(connection) as queries:
            for person, name in pages:
                person.reads(name)
        return len(queries)

    def grow(numbers):
        for number in numbers:
            player = table.player(f"Player {number}")
            table.gm.does("add_to_cast", scene, character=table.pc(f"PC {number}", player))
            table.gm.does("add_to_cast", scene, character=table.gmc(f"GMC {number}"))
            table.scene(f"Scene {number}")
        return count()

    assert grow(range(2)) == grow(range(2, 8))
