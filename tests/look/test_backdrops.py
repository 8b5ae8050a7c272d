import re

import pytest
from django.conf import settings

from campaigns.clock import load_clock
from campaigns.models import Backdrop
from rules.clock import HOUR, Light


def behind(response):
    return re.search(r'class="banner[^>]*>\s*<img src="/static/backdrops/([a-z-]+)', response.text)[
        1
    ]


def test_each_subject_comes_in_each_light():
    files = {path.name for path in (settings.ASSETS / "static" / "backdrops").iterdir()}
    assert files == {f"{subject}-{light}.svg" for subject in Backdrop for light in Light}


@pytest.mark.parametrize(("hour", "light"), [(0, "night"), (6, "dusk"), (12, "day"), (19, "dusk")])
def test_the_gm_picks_the_subject_and_the_clock_the_light(table, hour, light):
    table.gm.does("set_backdrop", backdrop="marsh")
    clock = load_clock(table.campaign.pk)
    clock.now = hour * HOUR
    clock.save()
    assert behind(table.ana.get("table")) == f"marsh-{light}"
    assert behind(table.ana.client.get("/")) == f"marsh-{light}"


def test_an_unknown_subject_is_refused(table):
    assert "moon" in table.gm.is_refused("set_backdrop", backdrop="moon")
    assert behind(table.gm.client.get("/")) == "road-day"
