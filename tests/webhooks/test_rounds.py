import pytest

from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from tests.step.table import StepTable

pytestmark = pytest.mark.only("sqlite")  # for their time: test_secrets.py has a fight on both


def play_round(table, person, pc, current):
    person.does("real_dice", current, pc, faces="1 2 / 2 9")
    person.does("take_sets", current, pc, sets="1/2 2/9")
    person.does("lock", current, pc)
    beat = RoundStore(Round.objects.get(pk=current.pk)).fight.next_beat[0].set
    table.gm.does("count_on", current, beat=beat, to_the_end="on")


def test_a_battles_round_goes_when_the_next_starts_or_the_battle_ends(table, hooks):
    ash = table.pc("Ash", table.ana, action=2, battle=2, hp=20)
    table.gmc("Guard")
    hooks.to_discord(table, "round")
    encounter = table.battle(Guard="the_smooth").encounter
    play_round(table, table.ana, ash, table.round)
    assert hooks.chat() == []

    table.gm.does("next_round", table.round)
    blows = "- Ash hits Guard for 1\n- Guard hits Ash for 3\n- Ash hits Guard for 2"
    assert hooks.chat() == [f"**The fight, round 1**\n{blows}"]
    play_round(table, table.ana, ash, table.round)
    table.gm.does("end_encounter", encounter)
    assert hooks.chat() == [f"**The fight, round 2**\n{blows}\n- The fight ended after 2 rounds"]


def test_a_round_that_is_taken_up_again_in_time_does_not_go(table, hooks):
    ash = table.pc("Ash", table.ana, action=2, battle=2, hp=20)
    table.gmc("Guard")
    hooks.to_other(table, "round")
    table.battle(Guard="the_smooth")
    play_round(table, table.ana, ash, table.round)
    table.gm.does("next_round", table.round)
    hooks.hold()
    table.gm.does("undo", table.last_entry)
    assert hooks.titles() == []

    table.gm.does("next_round", table.round)
    assert hooks.titles() == ["The fight, round 1"]


def test_a_step_combat_goes_round_by_round(db, dice, hooks):
    table = StepTable(dice)
    ash, gob = table.pc("Ash", table.ana, weapons="Sword"), table.gmc("Gob", weapons="Club")
    hooks.to_discord(table, "round")
    table.combat(gob, reflexes=(7, 2))
    table.acts(table.ana, ash, "attack", target=gob, last="on")
    dice.will_show(3, 6, 7, 4, 2)
    table.defends(table.gm, gob, "parry")
    table.acts(table.gm, gob, "other", text="Begs", last="on")
    table.gm.does("end_encounter", table.clash.encounter)

    assert hooks.chat() == [
        "**The fight, round 1**\n- Ash hits Gob\n- Gob is badly hurt\n- Gob: Begs",
        "**The fight**\n- The fight ended after 1 round",
    ]


def test_a_step_combats_attacks_are_rolls(db, dice, hooks):
    table = StepTable(dice)
    ash, gob = table.pc("Ash", table.ana, weapons="Sword"), table.gmc("Gob", weapons="Club")
    hooks.to_other(table, "roll")
    table.combat(gob, reflexes=(7, 2))
    table.acts(table.ana, ash, "attack", target=gob, last="on")
    dice.will_show(3, 6, 7, 4, 2)
    table.defends(table.gm, gob, "parry")
    assert hooks.titles() == ["Ash hits Gob"]


def test_the_two_fights_of_a_split_party_are_kept_apart(table, hooks):
    ash = table.pc("Ash", table.ana, action=2, battle=2, hp=20)
    bree = table.pc("Bree", table.ben, action=2, battle=2, hp=20)
    camp = table.scene("Camp", table.gmc("Wolf"), start=True)
    village = table.scene("Village", table.gmc("Guard"))
    table.gm.does("start_scene", village, split="on", going=[bree.pk])
    hooks.to_other(table, "round")
    for scene in (camp, village):
        table.gm.does("start_encounter", scene)
    at_camp, in_village = Round.objects.order_by("pk")
    play_round(table, table.ana, ash, at_camp)
    play_round(table, table.ben, bree, in_village)
    for current in (at_camp, in_village):
        table.gm.does("next_round", current)

    told = [(it.fields["data"]["title"], str(it.fields["data"]["lines"])) for it in hooks.send()]
    names = ("Ash", "Wolf", "Bree", "Guard")
    assert [(title, [name for name in names if name in text]) for title, text in told] == [
        ("Camp, round 1", ["Ash", "Wolf"]),
        ("Village, round 1", ["Bree", "Guard"]),
    ]
