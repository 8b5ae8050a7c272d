"""The GM's buttons for everyone at once do what they can, and say what they left."""

import pytest

from characters import actions as characters
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten.herbs import Herb
from tests.rules.rollers import adept

LEFT_OUT = "Left out: Ash, who has a result to use first (Forage)."


@pytest.fixture
def ash(table):
    """With a collision that has not been used."""
    ash = characters.create(table.ana.seat, "Ash", adept())
    table.ana.does("roll_task", ash, "forage", faces="4 4 / 4 4")
    return ash


@pytest.fixture
def bree(table):
    return characters.create(table.ben.seat, "Bree", adept().but(herbs={Herb.PAINKILLER: 2}))


def call(table, *pcs):
    table.gm.does("call", who=[pc.pk for pc in pcs], task="stamina")
    return [roll.pk for roll in SkillRoll.objects.filter(called=True)]


def test_it_rolls_for_those_it_can_and_names_the_rest(table, ash, bree):
    answer = table.gm.does("roll_for_all", seen=call(table, ash, bree))
    assert answer.json()["message"] == LEFT_OUT
    assert SkillRoll.objects.get(character=bree).reading
    assert not SkillRoll.objects.get(character=ash, called=True).cast
    assert "Countup plays for Bree" in table.log()


def test_with_nobody_to_roll_for_it_says_why_and_logs_nothing(table, ash):
    assert table.gm.is_refused("roll_for_all", seen=call(table, ash)) == LEFT_OUT
    assert not [line for line in table.log() if "defaults" in line]


def test_an_unused_result_that_it_was_asked_to_use_holds_nobody_up(table, ash):
    unused = SkillRoll.objects.get().pk
    table.gm.does("roll_for_all", seen=[*call(table, ash), unused])
    assert not SkillRoll.objects.filter(reading__isnull=True).exists()
    assert "Countup plays for Ash" in table.log()


def test_it_says_who_had_no_roll(table, bree):
    answer = table.gm.does("roll_for_all", seen=call(table, bree, table.pc("Cai")))
    assert answer.json()["message"].startswith("No roll for Cai: This needs")


def test_a_second_tap_claims_nothing(table, bree):
    seen = call(table, bree)
    table.gm.does("roll_for_all", seen=seen)
    assert "already" in table.gm.is_refused("roll_for_all", seen=seen)


def test_applying_them_all_leaves_out_only_what_cannot_be_applied(table, bree):
    cai, dov = table.pc("Cai"), table.pc("Dov")
    table.gm.does("adjust", dov, threshold="hp", amount=-2)
    for left, taker in ((2, cai), (1, dov)):
        table.ben.does("take_herb", bree, herb="painkiller", left=left, taker=taker)
    answer = table.gm.does("accept_all", seen=[each.pk for each in PendingEffect.objects.all()])
    assert answer.json()["message"] == "Painkiller still waits for Cai: No HP is missing."
    assert table.hp(dov) == 9
    assert PendingEffect.objects.get(answered=False).target == cai
    assert not [line for line in table.log() if "2 waiting" in line]
