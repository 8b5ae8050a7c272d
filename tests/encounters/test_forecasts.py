import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scenes.models import GameSession
from tests.table import text_of


def test_a_first_estimate_comes_with_the_page_and_the_rest_follows_without_a_write(table):
    table.pc("Ash", hp=1)
    scene = table.scene("The ford", table.gmc("Brute", hp=1))
    with CaptureQueriesContext(connection) as queries:
        response = table.gm.get("forecast", scene)
        assert re.search(r"Played [\d,]+ times of 2,000.* The party wins", text_of(response))
        while job := re.search(r'name="job" value="([^"]+)"', response.content.decode()):
            response = table.gm.does("forecast_more", scene, job=job[1])
    assert "Played 2,000 times." in text_of(response)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_scene_without_foes_and_a_forged_forecast_are_explained(table):
    table.pc("Ash")
    scene = table.scene("Alone")
    assert "someone against it" in table.gm.reads("forecast", scene)
    assert "Reload" in table.gm.is_refused("forecast_more", scene, job="{}")


def forecast_cast(table, scene):
    return [chance.label for chance in table.gm.get("forecast", scene).context["falls"]]


def test_an_absent_pc_is_left_out_of_that_game_sessions_scenes_only(table):
    table.pc("Ash")
    bree, brute = table.pc("Bree"), table.gmc("Brute")
    tonight, later = table.scene("The ford", brute), table.scene("The camp", brute)
    table.gm.does("add_session")
    table.gm.does("move_scene", later, session=GameSession.objects.latest("pk"))
    table.gm.does("mark_absent", bree, on="on")
    page = table.gm.get("forecast", tonight)
    assert [chance.label for chance in page.context["falls"]] == ["Ash"]
    assert "Left out, as absent: Bree" in text_of(page)
    assert forecast_cast(table, later) == ["Ash", "Bree"]
    table.gm.does("start_scene", tonight)
    assert forecast_cast(table, later) == ["Ash"]  # it is next, and would start without Bree
