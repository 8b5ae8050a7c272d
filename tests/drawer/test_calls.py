"""Calling for a roll in System 6-10, and the banner that asks for it."""

import pytest

from play.sixten.models import SkillRoll
from rules.sixten.dice import Pool


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, intuition=2)


def call(table, pc, task="notice", **more):
    table.gm.does("call", who=[pc.pk], task=task, **more)
    return SkillRoll.objects.latest("pk")


def offered(table, **query):
    menu = table.gm.get("call_page", **query).context["menu"]
    return {heading: [each.value for each in choices] for heading, choices in menu.first}


def usual_pool(table):
    return table.gm.get("call_page").context["rollers"][0].prospect.pool


def test_recent_tasks_come_first_and_then_those_that_fit_the_scene(table, ash):
    table.gm.does("set_scene_kind", table.scene("The hills", start=True), kind="explore")
    for task in ("lift", "track", "lift"):
        call(table, ash, task)

    assert offered(table) == {
        "Recent": ["lift", "track"],
        "Likely in this scene": ["notice", "spot", "climb", "stealth"],
    }


def test_a_search_knows_other_words_and_picks_its_match(table, ash):
    assert offered(table, find="sneak") == {"Found": ["stealth"]}
    assert "Call for it: Stealth" in table.gm.reads("call_page", find="sneak", task="notice")
    assert "No roll is called “xyzzy”" in table.gm.reads("call_page", find="xyzzy")


def test_the_gm_sees_who_cannot_roll_and_why(table, ash):
    assert "Ash This needs Education (Medicine)" in table.gm.reads("call_page", task="first_aid")


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_the_gms_dice_are_a_source_of_the_pool_whoever_rolls(table, ash, by_the_gm):
    usual = usual_pool(table)
    [shown] = table.gm.get("call_page", d6=2, d10=-1).context["rollers"]
    roll = call(table, ash, d6=2, d10=-1)
    if by_the_gm:
        table.gm.does("roll_for_all", seen=[roll.pk])
    else:
        table.ana.does("roll_called", roll, d6=5, d10=5)

    roll.refresh_from_db()
    assert roll.cast.pool.total == shown.prospect.pool == Pool(usual.d6 + 2, usual.d10 - 1)
    assert any("From the GM +2d6/−1d10" in line for line in table.log(for_gm=False))


def test_a_call_that_takes_every_die_cannot_be_rolled(table, ash):
    roll = call(table, ash, d10=-2)

    assert "there is no roll" in table.ana.is_refused("roll_called", roll)
    assert "there is no roll" in table.ana.reads("play")


def test_too_many_dice_or_too_long_a_reason_is_refused(table, ash):
    asked = {"who": [ash.pk], "task": "notice"}

    assert "from -5 to 5" in table.gm.is_refused("call", d6=6, **asked)
    assert "the limit is 200" in table.gm.is_refused("call", reason="a" * 201, **asked)


def test_the_banner_follows_its_player_and_reaches_nobody_else(table, ash):
    roll = call(table, ash, reason="A <b>glint</b>", secret="on")

    for page in ("play", "notes", "waiting"):
        assert "The GM calls on Ash Notice A <b>glint</b>" in table.ana.reads(page)
    assert "The GM calls on Ash" not in table.ana.reads("check", roll)
    for person, page in ((table.ben, "play"), (table.ben, "log"), (table.screen, "screen")):
        assert "glint" not in person.reads(page)


def test_the_banner_leads_to_the_dice_and_goes_with_an_undo(table, ash):
    roll = call(table, ash)
    answer = table.ana.does("roll_called", roll, onward="on")
    assert answer["HX-Redirect"] == roll.get_absolute_url()
    assert "for a set Roll" not in table.ana.reads("play")

    table.gm.does("undo", table.last_entry)
    assert "for a set Roll" in table.ana.reads("play")


def test_the_next_call_reaches_a_player_who_is_still_on_the_last_result(table, ash):
    last = call(table, ash)
    table.ana.does("pass_up", last)
    call(table, ash, "reason")

    assert "The GM calls on Ash Work it out" in table.ana.reads("check", last)


def test_a_task_with_a_target_is_not_rolled_blind(table, ash):
    table.scene("The market", table.gmc("Varr"), start=True)
    roll = call(table, ash, "persuade")
    page = table.ana.get("notes").content.decode()

    assert "Choose whom, then roll" in page
    assert table.ana.url("roll_called", roll) not in page


def test_each_of_a_players_pcs_has_a_banner_for_one_call_at_a_time(table, ash):
    call(table, ash)
    call(table, ash, "spot")
    call(table, table.pc("Bree", table.ana))
    page = table.ana.reads("notes")

    assert "The GM calls on Ash Notice" in page
    assert "The GM calls on Bree Notice" in page
    assert "1 more after this" in page
    assert "Spot what is hidden" not in page


def test_the_banner_names_a_disguised_rival_as_the_table_knows_them(table, ash):
    varr = table.gmc("Varr")
    scene = table.scene("The market", varr)
    table.gm.does("mask", table.appearance(scene, varr), alias="A pedlar")
    table.gm.does("start_scene", scene)
    call(table, ash, "spot", rival=varr)
    page = table.ana.reads("waiting")

    assert "against A pedlar" in page
    assert "Varr" not in page
