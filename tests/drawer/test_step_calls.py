"""Calling for a roll under the Step rules, and the banner that asks for it."""

import pytest

from play.step.models import StepRoll
from tests.step.table import StepTable


@pytest.fixture
def table(db, dice):
    return StepTable(dice)


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, skills="Notice 2")


def call(table, pc, **more):
    table.gm.does("call_task", **{"who": [pc.pk], "kind": "task", "trait": "Notice"} | more)
    return StepRoll.objects.latest("pk")


def test_the_gm_sees_the_step_and_odds_that_the_player_will_get(table, ash):
    asked = {"trait": "Notice", "difficulty": 7, "steps": 2}
    [usual] = table.gm.get("call_page").context["rollers"]
    [shown] = table.gm.get("call_page", **asked).context["rollers"]
    call(table, ash, text="A glint", **asked)
    banner = table.ana.get("notes")

    assert shown.step.number == usual.step.number + 2
    assert [(each.call.step, each.call.chance) for each in banner.context["popups"]] == [
        (shown.step, shown.chance)
    ]
    assert "Notice A glint" in table.ana.reads("notes")
    assert "The situation +2" in table.ana.reads("notes")


def test_recent_traits_come_first(table, ash):
    call(table, ash, trait="Swimming")
    recent, likely = table.gm.get("call_page").context["menu"].first

    assert [each.value for each in recent.choices] == ["Swimming"]
    assert likely.choices[0].value == "Notice"


def test_a_link_can_pick_a_gmc_and_a_trait(table, ash):
    gob = table.gmc("Gob")
    context = table.gm.get("call_page", who=gob.pk, trait="Leadership").context

    assert [each.card.name for each in context["rollers"] if each.is_ticked] == ["Gob"]
    assert context["name"] == "Leadership"


def test_a_contest_shows_both_sides(table, ash):
    bree = table.pc("Bree", table.ben)
    query = {"what": "contest", "who": ash.pk, "rival": bree.pk, "trait": "Notice"}
    tries, resists = table.gm.get("call_page", **query).context["rollers"]

    assert tries.step.number == resists.step.number + 2


def test_a_hidden_difficulty_keeps_its_odds_off_the_banner(table, ash):
    call(table, ash, typed=17, hidden="on")
    page = table.ana.reads("waiting")

    assert "Notice" in page
    assert "17" not in page
    assert "%" not in page
    assert "Notice" not in table.ben.reads("waiting")


def test_a_roll_from_another_page_leads_to_its_result(table, ash):
    answer = table.ana.does("roll_attempt", call(table, ash), onward="on")

    assert answer["HX-Redirect"] == f"{table.ana.url('play')}?as={ash.pk}"
    assert StepRoll.objects.get().result
