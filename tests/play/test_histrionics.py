"""Histrionics outside an encounter is settled as the blow lands."""

import pytest

from play.sixten.models import PendingEffect
from rules.sixten import guards
from rules.sixten.gifts import Gift
from rules.sixten.thresholds import Threshold
from tests.play.test_roll_results import play
from tests.play.test_rolls import roll
from tests.rules.rollers import adept, points


def offered(table, listener, sets=1):
    """Ash's sets of 3, each with Histrionics, wait for Bree's answer."""
    ash, bree = play(table, adept(Gift.HISTRIONICS)), play(table, listener, "Bree")
    check = roll(table, ash, "persuade", faces=f"3 3/5 {5 if sets == 2 else 1}", target=bree)
    for place in range(sets):
        table.ana.does("check_pick", check, place=place, dice="3/5", use="histrionics", target=bree)
    table.ana.does("use_check", check)
    return ash, bree


def eq(table, *pcs):
    return [points(table.sheet(each))[2] for each in pcs]


def resisting(number):
    return adept().but(conditions=(guards.against(Threshold.EQ, number),))


@pytest.mark.parametrize(
    ("listener", "sets", "left"),
    [
        (adept(), 1, [9, 6]),
        (adept(), 2, [8, 2]),
        (resisting(2), 1, [9, 8]),
        (resisting(3), 1, [10, 10]),
        (resisting(6), 1, [10, 10]),
        (resisting(3), 2, [9, 6]),
        (adept().plus(Threshold.EQ, -7), 2, [10, 0]),
        (adept().plus(Threshold.EQ, -6), 2, [9, 0]),
    ],
)
def test_it_is_paid_for_only_where_it_takes_a_point_more(table, listener, sets, left):
    pcs = offered(table, listener, sets)
    table.ben.does("answer", PendingEffect.objects.get())
    assert eq(table, *pcs) == left
    table.gm.does("undo", table.last_entry)
    assert eq(table, *pcs) == [10, points(listener)[2]]


def test_nothing_is_paid_while_the_blow_waits(table):
    assert eq(table, *offered(table, adept())) == [10, 10]
    assert "with Histrionics" in table.ben.reads("play")


def test_a_speaker_who_has_lost_her_eq_meanwhile_adds_nothing(table):
    ash, bree = offered(table, adept(), sets=2)
    table.gm.does("adjust", ash, threshold="eq", amount=-9)
    table.ben.does("answer", PendingEffect.objects.get())
    assert eq(table, ash, bree) == [0, 3]


@pytest.mark.parametrize(("lost", "left"), [(0, 2), (9, 3), (10, 4)])
def test_the_notice_counts_only_what_the_speaker_can_still_pay_for(table, lost, left):
    ash, bree = offered(table, adept(), sets=2)
    if lost:
        table.gm.does("adjust", ash, threshold="eq", amount=-lost)
    for person in (table.ben, table.gm):
        assert f"That is 10 → {left} Eq." in person.reads("play")
    table.ben.does("answer", PendingEffect.objects.get())
    assert eq(table, bree) == [left]


def test_a_speaker_in_the_bin_adds_nothing(table):
    ash, bree = offered(table, adept())
    table.gm.does("delete_character", ash)
    assert "That is 10 → 7 Eq." in table.ben.reads("play")
    table.ben.does("answer", PendingEffect.objects.get())
    assert eq(table, ash, bree) == [10, 7]
