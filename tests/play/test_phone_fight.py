"""What a player's phone says as they roll and fight."""

import re

import pytest

from encounters.sixten.round_store import RoundStore
from play.sixten.models import SkillRoll
from rules.sixten.fight.uses import Use


@pytest.fixture
def ash(table):
    table.gmc("Brute", hp=30, weapon="plain")
    return table.pc("Ash", table.ana, battle=3, action=2, weapon="plain", hp=20)


def uses(table, ash):
    store = RoundStore(table.round)
    return [each.use for each in store.intents(store.fight[ash.pk])]


def next_beat(table):
    table.gm.does("count_on", table.round, beat=RoundStore(table.round).fight.next_beat[0].set)


def buzzes(person):
    return re.findall(r'data-buzz="([^"]+)"', person.get("play").content.decode())


def test_the_emblem_beside_your_own_name_is_your_own(table, ash):
    table.battle(Brute="the_hulk")
    page = table.ana.get("play").content.decode()
    assert 'class="avatar party"' in re.search(r'(?s)"stage-title">.*?</header>', page)[0]


def test_a_roll_says_what_each_set_and_each_choice_does(table, ash):
    table.ana.does("real_dice", table.battle(Brute="the_hulk"), ash, faces="3 4 6 / 4 7")
    page = table.ana.reads("play")
    assert "Two sets! Round 1 · you attack Brute" in page
    assert "3 4 hits for 3 on count 4 6 7 hits for 6 on count 7 Left over 4" in page
    assert "Most damage Hit twice, for 9 before armor." in page
    assert "Dodge, then hit Stop up to 3 damage, then hit for 6." in page
    assert "Take a disaster, gain +1 Battle Lose 3 HP as a rule, then hit for 6." in page


def test_a_low_die_is_explained_in_a_round(table, ash):
    table.ana.does("real_dice", table.battle(Brute="the_hulk"), ash, faces="1 5 6 / 1 8")
    assert "for 1 before armor. It uses your 1 so that it cannot collide." in table.ana.reads(
        "play"
    )


def test_a_low_die_is_explained_outside_a_round(table, ash, dice):
    dice.will_show(1, 5, 6, 1, 8)
    table.ana.does("roll_task", ash, "battle")
    page = table.ana.reads("check", SkillRoll.objects.get())
    assert "One set!" in page
    assert "It uses your 1 so that it cannot collide." in page


def test_a_choice_sets_the_uses_that_it_names_and_another_takes_them_back(table, ash):
    current = table.battle(Brute="the_hulk")
    table.ana.does("real_dice", current, ash, faces="3 4 6 / 4 7")
    table.ana.does("take_sets", current, ash, sets="3/4 6/7", guard=1)
    assert uses(table, ash) == [Use.DODGE, Use.ATTACK]
    offered = table.ana.get("play").context["hand"].suggestions
    assert [each.name for each in offered if each.chosen] == ["Dodge, then hit"]
    table.ana.does("take_sets", current, ash, sets="3/4 6/7", guard=0)
    assert uses(table, ash) == [Use.ATTACK, Use.ATTACK]


def test_an_archer_sees_each_pool_and_the_gm_rolls_the_best_for_them(table):
    table.gmc("Brute")
    archer = table.pc("Ash", table.ana, grace=5, action=2, can="grace:archery")
    current = table.battle(Brute="the_hulk")
    assert "Archery 5d6 2d10 Battle 1d6 2d10" in table.ana.reads("play")
    table.gm.does("play_defaults", current)
    rolled = RoundStore(table.round).hand(archer.pk).rolled
    assert (rolled.approach, len(rolled.roll.d6s)) == ("archery", 5)


def test_a_blow_is_the_victims_alone(table, ash):
    bree = table.pc("Bree", table.ben)
    current = table.battle(Brute="the_smooth")
    brute = RoundStore(current).fight.foes(RoundStore(current).fight[ash.pk])[0]
    table.gm.does("aim", current, brute.id, target=ash)
    table.play(table.ana, ash, "3 4 6 / 9 10")
    table.play(table.ben, bree, "6 / 1")
    next_beat(table)
    lost = 20 - table.hp(ash)
    page = table.ana.reads("play")
    assert f"You take {lost} damage Brute hits you" in page
    assert f"Hit Points 20 → {20 - lost} / 20" in page
    assert "You are next, on count 9" in page
    assert "Keep attacking Dodge instead" in page
    assert len(buzzes(table.ana)) == 1
    assert "Brute hits Ash" in table.ben.reads("play")
    assert buzzes(table.ben) == []


def test_blows_of_one_beat_are_added_up(table, ash):
    table.gmc("Cur", weapon="plain")
    current = table.battle(Brute="the_smooth", Cur="the_average")
    table.play(table.ana, ash, "3 4 6 / 9 10")
    for act in RoundStore(table.round).fight.pending:
        if act.owner != ash.pk:
            table.gm.does("correct_set", current, act.owner, act.id, dice="2/3")
    next_beat(table)
    page = table.ana.reads("play")
    assert "You take 4 damage Brute hits you" in page
    assert "Cur hits you" in page
    assert "Hit Points 20 → 16 / 20" in page


def test_the_next_round_opens_with_what_the_last_one_cost(table, ash):
    current = table.battle(Brute="the_smooth")
    assert "Last round you lost" not in table.ana.reads("play")
    table.play(table.ana, ash, "3 4 6 / 9 10")
    table.resolve()
    table.gm.does("next_round", current)
    assert f"Last round you lost {20 - table.hp(ash)} HP" in table.ana.reads("play")


def test_an_arguments_blow_names_what_is_lost(table, ash):
    current = table.battle(Brute="the_smooth")
    table.gm.does("recast", current, conflict="persuasion")
    table.play(table.ana, ash, "6 / 1")
    next_beat(table)
    assert re.search("You lose 3 Equilibrium .* Equilibrium 10 → 7 / 10", table.ana.reads("play"))
    assert len(buzzes(table.ana)) == 1


def test_a_hidden_foe_does_not_change_who_is_next(table, ash):
    sniper = table.gmc("Sniper")
    current = table.battle(Brute="the_screwup", Sniper="the_smooth")
    table.gm.does("mask", table.appearance(current.encounter.scene, sniper), hidden="on")
    table.play(table.ana, ash, "3 4 6 / 9 10")
    assert RoundStore(table.round).fight.next_beat[0].owner == sniper.pk
    page = table.ana.reads("play")
    assert "You are next, on count 9" in page
    assert "Sniper" not in page
