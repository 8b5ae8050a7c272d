"""Abilities in System 6-10, through the pages."""

import pytest

from campaigns.history.transaction import write
from characters.models import Character
from encounters.sixten.round_store import RoundStore
from play.sixten.actions.effects import affect
from play.sixten.stored import EffectBundle
from rules.clock import START
from rules.sixten.conditions import HouseCondition
from rules.sixten.effects import DealDamage
from rules.sixten.sheet import Slot
from rules.sixten.thresholds import Threshold
from tests import house
from tests.abilities.cast import apply, cell_of, due, give, undo, waiting

REGENERATES = "Regenerates (round start): Its wounds close. [+2 HP]"


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, action=2, battle=2, weapon="plain", hp=30)


def fight(table, ash, cell, hp=20):
    """Ash is about to hit the troll, which lacks 1 HP already, for 2 and then for 4."""
    troll = give(table, table.gmc("Troll", hp=hp + 1), cell)
    Character.objects.filter(pk=troll.pk).update(sheet=table.sheet(troll).plus(Threshold.HP, -1))
    table.battle(Troll="the_smooth")
    table.play(table.ana, ash, "2 4 / 3 9", sets="2/3 4/9")
    return troll


def test_the_editor_makes_a_regenerating_beast(table):
    troll = table.gmc("Troll")
    effect = {"effect1-does": "regains", "effect1-amount": "2", "effect1-threshold": "hp"}
    words = {"name": "Regenerates", "text": "Its wounds\nclose.", "moment": "round_start"}
    table.gm.saves("edit_ability", troll, **words, **effect)
    assert cell_of(table, troll) == REGENERATES


def test_reminders_outlast_a_whole_round_and_the_start_of_the_next(table, ash):
    fight(table, ash, f"{REGENERATES}\nThorns (on being wounded) [other: -1 HP]")
    table.resolve()
    table.gm.does("next_round", table.round)
    assert due() == [("Regenerates", None), *[("Thorns", "Ash")] * 2, ("Regenerates", None)]
    assert "Thorns Troll is wounded by Ash, 2 times" in table.gm.reads("play")


def test_a_rounds_reminder_ends_with_its_encounter_and_a_wounds_does_not(table, ash):
    fight(table, ash, f"{REGENERATES}\nThorns (on being wounded) [other: -1 HP]")
    table.resolve()
    before = due()
    table.gm.does("end_encounter", table.round.encounter)
    assert due() == [("Thorns", "Ash")] * 2
    undo(table)
    assert due() == before


def test_all_reminders_are_applied_in_one_tap(table, ash):
    troll = fight(table, ash, f"{REGENERATES}\nThorns (on being wounded) [other: -1 Eq]")
    table.resolve()
    table.gm.does("apply_reminders", reminder=[each.pk for each in waiting()])
    assert (table.hp(troll), table.sheet(ash).thresholds["eq"].now, due()) == (16, 8, [])


def test_a_reminder_applies_once(table, ash):
    troll = fight(table, ash, REGENERATES)
    table.resolve()
    [reminder] = waiting()
    apply(table)
    assert "answered already" in table.gm.is_refused("apply_reminders", reminder=reminder)
    assert table.hp(troll) == 16


def test_undo_brings_a_reminder_back_and_then_takes_it_away(table, ash):
    troll = fight(table, ash, "Knits (on being wounded) [+1 HP]")
    table.resolve()
    apply(table)
    undo(table)
    assert (table.hp(troll), len(due())) == (14, 2)
    undo(table)
    assert (table.hp(troll), due()) == (20, [])


def test_the_count_waits_until_an_ability_that_stops_is_answered(table, ash):
    troll = fight(table, ash, "Shrieks (on being wounded, stops)")
    table.resolve()
    assert table.hp(troll) == 18
    beat = RoundStore(table.round).fight.next_beat[0].set
    assert "“Shrieks” of Troll" in table.gm.is_refused("count_on", table.round, beat=beat)
    table.gm.does("skip_reminders", reminder=waiting()[0])
    table.resolve()
    assert table.hp(troll) == 14


def test_a_troll_that_gets_up_after_the_deciding_blow_is_back_in_the_fight(table, ash):
    troll = fight(table, ash, "Gets up (at zero) [regains all HP]", hp=2)
    table.resolve()
    assert RoundStore(table.round).fight.decided
    apply(table)
    assert not RoundStore(table.round).fight.decided
    assert table.hp(troll) == 3


def test_applying_all_leaves_out_a_heal_that_would_raise_a_fallen_gmc(table, ash):
    fight(table, ash, f"{REGENERATES}\nThorns (on being wounded) [other: -1 HP]", hp=6)
    table.resolve()
    assert "3 reminders Apply 2 of them" in table.gm.reads("play")


def test_wounds_by_hand_leave_one_reminder(table, ash):
    troll = give(table, table.gmc("Troll"), "Thorns (on being wounded) [other: -1 HP]")
    table.scene("The bridge", troll, start=True)
    for _ in range(2):
        table.gm.does("adjust", troll, threshold="hp", amount=-1)
    assert "Choose whom" in table.gm.is_refused("apply_reminders", reminder=waiting()[0])
    apply(table, other=ash)
    assert (table.hp(ash), due()) == (29, [])


def test_a_blow_outside_an_encounter_reminds_of_who_struck_it(table, ash):
    troll = give(table, table.gmc("Troll"), "Thorns (on being wounded)")
    table.scene("The bridge", troll, start=True)
    blow = DealDamage(Threshold.HP, 3, Slot("Ash", ash.pk))
    with write(table.gm.seat) as transaction:
        affect(transaction, troll, EffectBundle("Pummel", (blow,)))
    assert due() == [("Thorns", "Ash")]


def test_a_second_bite_renews_its_condition_and_does_not_stack(table, ash):
    adder = give(table, table.gmc("Adder"), "Venom [other: gains Numb (-1d10 on Action, 1 hour)]")
    table.scene("The reeds", adder, start=True)
    table.gm.does("use_ability", adder, name="Venom", other=ash)
    table.gm.does("pass_span", now=START, amount=10, unit="minutes")
    table.gm.does("use_ability", adder, name="Venom", other=ash)
    assert [each.term for each in table.sheet(ash).conditions] == ["1 hour"]


def test_a_use_that_changes_nothing_says_so(table):
    troll = give(table, table.gmc("Troll"), REGENERATES)
    answer = table.gm.does("use_ability", troll, name="Regenerates")
    assert answer.json()["message"] == "“Regenerates” changes nothing for Troll."


def test_dice_on_a_players_next_roll_do_not_name_the_ability(table, ash):
    troll = give(table, table.gmc("Troll"), "Evil eye [other: -1d6 next roll]")
    table.scene("The bridge", troll, start=True)
    table.gm.does("use_ability", troll, name="Evil eye", other=ash)
    assert [each.modifier.source for each in table.sheet(ash).carried] == ["The GM’s ruling"]


def test_a_gmc_cannot_be_given_dice_of_its_own(table):
    effect = {"effect1-does": "next_roll", "effect1-dice": "+1d6"}
    page = table.gm.post(
        "edit_ability", table.gmc("Troll"), name="Luck", moment="at_will", **effect
    )
    assert "A GMC rolls no dice" in page.content.decode()


def test_an_ability_follows_its_house_condition_through_a_rename_and_a_removal(table):
    cold = house.add(table, HouseCondition(id="cold", name="Cold"))
    troll = give(table, table.gmc("Troll"), "Breath [other: gains Cold]")
    house.remove(table, house.add(table, cold.but(name="Frozen")))
    csv = table.gm.get("export_gmcs").content.decode("utf-8-sig")
    text = table.gm.post("import_gmcs", cells=csv).context["text"]
    assert table.gm.post("import_gmcs", text=text, update="on").status_code == 302
    assert cell_of(table, troll) == "Breath (at will) [other: gains Frozen]"


def test_the_forecast_names_the_abilities_that_it_plays_and_those_that_it_cannot(table, ash):
    troll = give(
        table, table.gmc("Troll"), f"{REGENERATES} | Sees in the dark | Roar [other: -1 Eq]"
    )
    text = table.gm.reads("forecast", table.scene("The bridge", troll))
    assert "Battle, 1 pull · Unarmed Regenerates" in text
    assert "“Sees in the dark” of Troll: it has words but no effects." in text
    assert "“Roar” of Troll: you choose when to use it." in text
