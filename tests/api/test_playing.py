"""Rolls and encounters."""

import pytest

from api.v1 import play
from campaigns.models import Seat
from notes.taps.actions import roll_dice
from rules import plain_dice
from scenes.actions import playing
from tests.api.callers import bot
from tests.api.cast import picture, start_encounter, task_of
from tests.step.table import StepTable

pytestmark = pytest.mark.usefixtures("any_rate")


def test_plain_dice_answer_with_their_line_of_the_log(table, dice):
    dice.will_show(3, 5)
    [line] = bot(table.ana).does("post", "/rolls", dice="2d6+1")["lines"]
    assert line["text"] == table.log()[0] == "Ana rolls 2d6+1: 3 + 5 + 1 = 9"


def test_only_a_gm_rolls_in_secret(table):
    assert bot(table.ana).is_refused("post", "/rolls", dice="d6", secret=True)[0] == 403
    [line] = bot(table.gm).does("post", "/rolls", dice="d6", secret=True)["lines"]
    assert line["is_secret"]
    assert line["text"] not in table.log(for_gm=False)


def test_a_task_that_is_listed_is_rolled_and_logged(either):
    ash, ana = either.pc("Ash", either.ana), bot(either.ana)
    path = f"/characters/{ash.pk}"
    assert task_of(either) in ana.lists(f"{path}/tasks?limit=200", "key")
    lines = ana.does("post", f"{path}/rolls", task=task_of(either))["lines"]
    assert "Ash" in lines[0]["text"]
    assert {line["text"] for line in lines} <= set(either.log(for_gm=False))
    assert ana.is_refused("post", f"{path}/rolls", task="Juggle")[:2] == (422, "task")
    assert ana.is_refused("post", f"{path}/rolls", task=task_of(either), faces="x")[1] == "faces"


def test_an_overlay_gets_the_open_rolls_of_the_scene(either):
    ash, gm = either.pc("Ash", either.ana), bot(either.gm)
    either.scene("The ford", start=True)
    for is_secret in (False, True):
        gm.does("post", f"/characters/{ash.pk}/rolls", task=task_of(either), secret=is_secret)
    [roll] = gm.reads("/screen")["rolls"]
    assert (roll["character"], roll["headline"] in either.screen.reads("screen")) == (ash.pk, True)


@pytest.mark.only("sqlite")
def test_every_task_is_rolled_or_refused_with_a_reason(either):
    ash, ana = either.pc("Ash", either.ana), bot(either.ana)
    either.scene("The ford", either.gmc("Gob"), start=True)
    path = f"/characters/{ash.pk}"
    answers = [
        ana.send("post", f"{path}/rolls", {"task": task})
        for task in ana.lists(f"{path}/tasks?limit=200", "key")
    ]
    assert {each.status_code for each in answers} <= {200, 422}
    assert sum(each.status_code == 200 for each in answers) > 10


def test_a_whole_battle(table):
    ash = table.pc("Ash", table.ana, action=4, battle=4, hp=30)
    brute = table.gmc("Brute", hp=25)
    table.battle(Brute="the_hulk")
    gm, ana = bot(table.gm), bot(table.ana)
    now = gm.reads("/encounter")["encounter"]
    assert (now["kind"], now["round"], now["waiting_for"]) == ("battle", 1, "Ash")
    steps = []
    while table.hp(brute) and len(steps) < 40:
        if now["waiting_for"]:
            assert ana.does("post", "/encounter/roll", character=ash.pk)["encounter"]["count"]
            now = gm.reads("/encounter")["encounter"]
        steps.append(now["next"]["label"].split()[0])
        now = gm.does("post", "/encounter/advance", key=now["next"]["key"])["encounter"]
    assert {"Count", "Next"} <= set(steps)
    assert [each["is_down"] for each in now["fighters"]] == [False, True]
    assert "Ash" in now["beats"][-1]
    table.gm.does("undo", table.last_entry)
    assert table.hp(brute)


def test_a_step_sent_twice_moves_the_count_once(table):
    table.pc("Ash", table.ana, action=4, battle=4)
    table.gmc("Brute")
    table.battle(Brute="the_hulk")
    gm = bot(table.gm)
    key = gm.does("post", "/encounter/advance")["encounter"]["next"]["key"]
    now = gm.does("post", "/encounter/advance", key=key)["encounter"]
    assert gm.is_refused("post", "/encounter/advance", key=key)[:2] == (409, "key")
    assert gm.reads("/encounter")["encounter"] == now


def test_a_whole_step_combat(db, dice):
    """The player's own turns are taken on the page."""
    table = StepTable(dice)
    ash = table.pc("Ash", table.ana, weapons="Sword")
    gob = table.gmc("Gob", weapons="Sword")
    table.combat(gob, declaring="on")
    gm = bot(table.gm)
    now, steps = gm.reads("/encounter")["encounter"], []
    while not any(each["is_down"] for each in now["fighters"]) and len(steps) < 100:
        if now["next"]:
            steps.append(now["next"]["label"])
            now = gm.does("post", "/encounter/advance", key=now["next"]["key"])["encounter"]
            continue
        steps.append(gm.is_refused("post", "/encounter/advance")[2])
        if table.fight.combat.pending:
            table.defends(table.ana, ash, "none")
        else:
            table.acts(table.ana, ash)
        now = gm.reads("/encounter")["encounter"]
    assert {"Play the GMCs’ turns", "The encounter is waiting for Ash."} <= set(steps)
    assert now["round"] > 1
    assert [each["name"] for each in now["fighters"] if each["is_down"]] == ["Ash"]


def test_real_dice_are_keyed_in_for_a_step_combat(db, dice):
    table = StepTable(dice)
    ash, ana = table.pc("Ash", table.ana), bot(table.ana)
    Seat.objects.filter(pk=table.ana.seat.pk).update(real_dice=True)
    table.combat(table.gmc("Gob"))
    assert bot(table.gm).reads("/encounter")["encounter"]["next"]["label"] == "Roll for them"
    assert ana.does("post", "/encounter/roll", character=ash.pk, faces="7")["lines"]
    assert table.fight.turn(ash.pk).total == 7
    assert ana.is_refused("post", "/encounter/roll", character=ash.pk, faces="7")[0] == 409


def test_with_no_encounter_there_is_nothing_to_step(either):
    gm, ash = bot(either.gm), either.pc("Ash")
    assert gm.reads("/encounter") == {"encounter": None}
    assert gm.is_refused("post", "/encounter/advance")[0] == 409
    assert gm.is_refused("post", "/encounter/roll", character=ash.pk)[0] == 409


def test_a_split_party_each_get_their_own_scene(either):
    ash, bree = either.pc("Ash", either.ana), either.pc("Bree", either.ben)
    ford, inn = either.scene("The ford", either.gmc("Gob")), either.scene("The inn")
    playing.start_scene(either.gm.seat, ford, [ash.pk, bree.pk])
    playing.start_scene(either.gm.seat, inn, [bree.pk])
    start_encounter(either, ford)
    playing.watch_scene(either.gm.seat, inn)
    gm, ana, ben = bot(either.gm), bot(either.ana), bot(either.ben)
    assert gm.reads("/screen")["title"] == "The inn"
    for caller, query in ((ana, ""), (gm, f"?scene={ford.pk}")):
        assert caller.reads(f"/encounter{query}")["encounter"]["scene"] == ford.pk
    for query in ("", f"?scene={ford.pk}"):
        assert ben.reads(f"/encounter{query}")["encounter"] is None
    assert ben.reads(f"/scenes/{ford.pk}")["cast"] is None
    assert [each["name"] for each in ana.reads(f"/scenes/{ford.pk}")["cast"]] == ["Ash", "Gob"]


def test_a_picture_on_show_is_fetched_with_the_token(table):
    table.gm.does("show", kind="picture", which=(view := picture(table)))
    ana = bot(table.ana)
    response = ana.send("get", ana.reads("/screen")["on_show"]["picture"])
    assert (response["Content-Type"], response.content) == ("image/jpeg", view.jpeg)
    assert "Authorization" in response["Vary"]


def test_an_answer_has_no_line_of_a_roll_that_came_just_before_the_lock(table, monkeypatch):
    def overtaken(seat, is_secret):
        roll_dice(table.gm.seat, plain_dice.parse("d100"), True)

    monkeypatch.setattr(play, "_check_secrecy", overtaken)
    [line] = bot(table.gm).does("post", "/rolls", dice="d6")["lines"]
    assert not line["is_secret"]


def test_a_gm_is_told_when_only_one_side_is_left(either):
    either.pc("Ash", either.ana)
    gob, gm = either.gmc("Gob"), bot(either.gm)
    start_encounter(either, either.scene("The ford", gob, start=True))
    assert [each["side"] for each in gm.reads("/screen")["cast"]] == ["party", "foes"]
    assert not gm.reads("/encounter")["encounter"]["is_decided"]
    either.gm.does("meet_fate", gob, fate="dead")
    assert gm.reads("/encounter")["encounter"]["is_decided"]
