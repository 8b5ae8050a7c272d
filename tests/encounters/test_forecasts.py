import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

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
