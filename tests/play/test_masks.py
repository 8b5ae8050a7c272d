"""Hidden GMCs, aliases, and how much of a GMC's health the table sees."""

import io
import re

import pytest
from PIL import Image

from campaigns.models import Picture
from characters import actions as characters
from play.sixten.models import SkillRoll
from rules.sixten.skills import Skill
from scenes.models import Illustration, Scene


def sent(table, ash):
    pages = [table.ana.get(page) for page in ("play", "characters", "log", "screen")]
    pages += [table.ana.get(page, ash) for page in ("character", "edit_character", "experience")]
    pages += [table.ana.get("declare", ash, task) for task in ("first_aid", "archery", "persuade")]
    assert {page.status_code for page in pages} == {200}
    return "".join(page.content.decode() for page in [*pages, table.screen.get("screen")])


@pytest.fixture
def ambush(table):
    ash = table.pc("Ash", table.ana, hp=20, hates=[""])
    duke, sniper = table.gmc("Duke", hp=17), table.gmc("Sniper", deed=2)
    characters.set_portrait(table.gm.seat, duke, b"jpeg")
    scene, later = table.scene("Ambush", duke, sniper), table.scene("Later", duke)
    table.gm.does("mask", table.appearance(scene, duke), alias="Stranger")
    table.gm.does("mask", table.appearance(scene, sniper), hidden="on")
    table.gm.does("pin", table.appearance(scene, duke), profile="the_screwup")
    table.gm.does("pin", table.appearance(scene, sniper), profile="the_smooth")
    table.gm.does("start_scene", scene)
    return ash, duke, sniper, scene, later


def test_neither_name_nor_portrait_reaches_the_table_whatever_the_two_do(table, ambush):
    ash, duke, sniper, scene, _ = ambush
    table.gm.does("call", who=[ash.pk], task="spot", rival=sniper)
    table.gm.does("roll_for_all", seen=SkillRoll.objects.get(character=ash))
    table.gm.does("start_encounter", scene)
    current = table.round
    for each in (duke, sniper):
        table.gm.does("force_mood", each, mood="sullen")
        table.gm.does("dose", each, herb="depressant")
        table.gm.does("take_side", table.appearance(scene, each), side="third")
    assert "not in this fight" in table.ana.is_refused("aim", current, ash, target=sniper)
    table.gm.does("plan_use", current, sniper, place=0, dice="5/7", use="dodge")
    table.play(table.ana, ash, "2/9", "2/9")
    assert "5/7" not in sent(table, ash)
    table.resolve()
    table.gm.does("take_exit", current, sniper, exit="fled")
    table.gm.does("end_scene", scene)
    html = sent(table, ash)
    assert re.findall(r"Duke|Sniper|/portrait/\d|dodges|flees", html) == []
    assert "Ash hits Stranger for 2" in html
    assert "Someone unseen hits Ash for 3" in html
    assert table.ana.get("portrait", duke, Picture.objects.get()).status_code == 404


def test_an_alias_follows_her_until_a_tap_reveals_her_everywhere(table, ambush):
    ash, duke, sniper, scene, later = ambush
    table.ana.does("fill_slot", ash, skill="hate", text="stranger")
    table.gm.does("reveal", table.appearance(scene, sniper))
    assert "Sniper comes into view" in table.log(for_gm=False)
    table.gm.does("end_scene", scene)
    table.gm.does("start_scene", later)
    table.gm.does("start_encounter", later)
    assert "Hates Stranger" in table.ana.reads("play")
    table.gm.does("reveal", table.appearance(later, duke), name="on")
    assert "Stranger is revealed as Duke" in table.log(for_gm=False)
    assert "Hates Duke" in table.ana.reads("play")
    table.gm.does("undo", table.last_entry)
    assert "Duke" not in sent(table, ash)


def test_a_disguise_fools_hate_and_leaves_what_the_table_knew_before(table):
    ash, duke = table.pc("Ash", table.ana, hates=[""]), table.gmc("Duke")
    court = table.scene("Court", start=True)
    table.gm.does("add_to_cast", court, character=duke)
    table.ana.does("fill_slot", ash, skill="hate", text="Duke")
    table.gm.does("end_scene", court)
    alley = table.scene("Alley", start=True)
    table.gm.does("add_to_cast", alley, character=duke, alias="Beggar")
    table.gm.does("start_encounter", alley)
    assert table.sheet(ash).slots[Skill.HATE][0].character == duke.pk
    assert re.findall("Duke|[Hh]ate[sd] ", table.ana.reads("play")) == []
    assert "Hates Duke" in table.ana.reads("character", ash)
    assert b"Duke" not in table.ana.get("character", duke).content
    assert {"Duke enters “Court”", "Beggar enters “Alley”"} <= set(table.log(for_gm=False))


def test_a_gmcs_health_is_words_a_coarse_bar_or_numbers_as_the_gm_chooses(table, ambush):
    _, duke, *_ = ambush
    table.gm.does("adjust", duke, threshold="hp", amount=-4)

    def card():
        html = table.screen.get("screen").content.decode().partition("<span>Stranger</span>")[2]
        return re.findall(r'>Hurt<|width="\d+%"|13 HP', html)

    assert card() == [">Hurt<"]
    table.gm.does("show_foe_health", shown="bar")
    assert card() == ['width="80%"', ">Hurt<"]
    table.gm.does("show_foe_health", shown="numbers")
    assert card() == ['width="76%"', ">Hurt<", "13 HP"]


def test_a_scenes_picture_is_the_gms_alone_until_the_scene_starts(table):
    scene, file = table.scene("The ford"), io.BytesIO()
    Image.new("RGB", (4000, 1000), "teal").save(file, "PNG")
    file.seek(0)
    table.gm.does("add_picture", scene, picture=file)
    table.gm.does("show_picture", Illustration.objects.get(), on="on")
    url = Scene.objects.get().picture_url
    assert table.screen.client.get(url).status_code == 404
    table.gm.does("start_scene", scene)
    assert url in table.screen.get("screen").content.decode()
    assert Image.open(io.BytesIO(table.screen.client.get(url).content)).size == (1920, 480)
