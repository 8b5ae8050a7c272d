"""A third game needs nothing of shared code but to be installed."""

from copy import deepcopy
from importlib import reload
from pathlib import Path
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import clear_url_caches

from campaigns import actions as campaigns
from campaigns import games
from campaigns.models import Campaign
from characters.models import Character
from config import assembly, urls
from scenes.models import Appearance, Scene
from scenes.plans import PlainPlan
from tests.archives.trips import check_round_trip
from tests.table import Person, text_of
from tests.toy.game import GAME, Sheet


def load_routes():
    reload(urls)
    clear_url_caches()


@pytest.fixture
def coin(settings):
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).with_name("templates"))
    settings.TEMPLATES = templates
    with mock.patch.dict(games.installed):
        assembly.install(GAME)
        load_routes()
        yield
    load_routes()


@pytest.fixture
def coin_table(coin, table):
    """The usual people, in a new campaign of that game."""
    assert "Coin Heads or tails" in text_of(table.gm.client.get("/"))
    assert table.gm.client.post("/", {"name": "Odds on", "game": "coin"}).status_code == 302
    table.campaign = Campaign.objects.get(game="coin")
    table.gm = Person(table.campaign, table.gm.seat.user)
    campaigns.join(table.campaign, table.ana.seat.user, "Ana")
    table.ana = Person(table.campaign, table.ana.seat.user)
    return table


def made(person, route, name, luck):
    person.saves(route, name=name, luck=luck)
    return Character.objects.get(name=name)


def test_it_makes_a_character_and_plays_a_scene(coin_table, dice):
    table, gm, ana = coin_table, coin_table.gm, coin_table.ana
    assert "Next, you need a character" in ana.reads("play")
    ash, varr = made(ana, "new_pc", "Ash", 3), made(gm, "new_gmc", "Varr", 2)
    assert table.sheet(ash) == Sheet(luck=3)
    assert "Luck 3" in ana.reads("character", ash)
    assert "Varr Luck 2" in gm.reads("characters")

    gm.does("add_scene", title="The wager")
    scene = Scene.objects.get()
    gm.does("add_to_cast", scene, character=varr, alias="A stranger")
    gm.does("add_extras", scene, number=2, like="gambler")
    assert "Varr in scene 1" in gm.reads("scenes", scene=scene.pk, who=varr.pk)
    gm.does("start_scene", scene)
    assert {type(each.plan) for each in Appearance.objects.all()} == {PlainPlan}
    assert "Ash A stranger Gambler 1 Gambler 2" in ana.reads("screen").partition("The wager")[2]

    dice.will_show(1)
    ana.does("flip", ash)
    assert "The wager Ash, Luck 4" in ana.reads("play")
    assert "Ash, Luck 4" in gm.reads("play")
    assert "Ash flips heads" in ana.reads("log", topic="play")
    assert "Ash flips heads" in ana.reads("search", q="heads")
    gm.does("undo", table.last_entry)
    assert table.sheet(ash).luck == 3

    gm.does("end_scene", scene)
    assert "Between scenes" in gm.reads("play")
    assert "Varr" in gm.reads("print_session", scene.session)
    gm.does("end_session", scene.session, who=[ash.pk], xp=2)
    assert table.sheet(ash).xp == 2
    assert "Varr" not in ana.reads("log")
    check_round_trip(table)


def test_its_characters_travel_as_files(coin_table):
    gm, ana = coin_table.gm, coin_table.ana
    made(gm, "new_gmc", "Varr", 2)
    assert '"Varr","2"' in gm.get("export_gmcs").content.decode()
    data = ana.get("download_character", made(ana, "new_pc", "Ash", 3)).getvalue()
    ana.does("apply", file=SimpleUploadedFile("Ash.countup.json", data))
    assert "Luck 3" in gm.reads("applications")


def test_the_games_keep_out_of_each_others_campaigns(coin_table):
    ash = made(coin_table.ana, "new_pc", "Ash", 3)
    assert coin_table.gm.post("adjust", ash, threshold="hp", amount=-1).status_code == 404
    assert coin_table.gm.post("set_wounds", ash, level=1).status_code == 404
    bree = coin_table.pc("Bree", coin_table.ben)  # whose seat is in System 6-10
    assert coin_table.ben.post("flip", bree).status_code == 404
    data = coin_table.ana.get("download_character", ash).getvalue()
    refusal = coin_table.ben.is_refused("apply", file=SimpleUploadedFile("Ash.json", data))
    assert refusal == "Ash is of another game: Coin."
