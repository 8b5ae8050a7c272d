"""The shared screen for old TVs is another shell around the same region."""

import re

from django.test import Client

from tests.test_browser_support import PLAIN_STYLES, name


def region(response):
    return re.search(r"<main[^>]*>(.*)</main>", response.text, re.DOTALL)[1].strip()


def files(response):
    return re.findall(r'"/static/([^"]+\.(?:js|css))"', response.text)


def test_it_holds_just_what_the_usual_screen_does_even_for_the_gm(either):
    either.scene("The ford", either.gmc("Varr"), start=True)
    either.gmc("Unmet")
    usual = region(either.screen.get("screen"))
    assert "The ford" in usual
    for person in (either.screen, either.ana, either.gm):
        plain = person.get("screen", plain="")
        assert region(plain) == usual
        assert "Unmet" not in plain.text


def test_it_and_the_pairing_page_load_only_what_an_old_tv_can_run(either):
    plain, pairing = either.screen.get("screen", plain=""), Client().get("/tv/")
    assert f"css/{either.campaign.game}/plain.css" in files(plain)
    for page in (plain, pairing):
        assert "module" not in page.text
        others = {each for each in files(page) if "/es5/" not in each}
        assert others <= {name(path) for path in PLAIN_STYLES}


def test_a_stranger_gets_no_plain_screen(table):
    assert table.stranger.get("screen", plain="").status_code == 404
