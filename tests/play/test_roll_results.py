"""What follows from a roll outside an encounter, through the pages."""

import pytest

from characters import actions as characters
from characters.models import Character, LedgerLine
from encounters.sixten.models import Consequence
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten.conditions import ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.gifts import GiftMoment, GiftPrice, HouseGift
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.sheet import Flaw, Item
from rules.sixten.skills import Category, HouseCategory, Scope, Skill
from rules.sixten.thresholds import Threshold
from tests import house
from tests.play.test_rolls import called, roll
from tests.rules.fighters import sheet
from tests.rules.rollers import adept, points

GLARE = HouseGift(
    id="glare",
    name="Glare",
    text="Your eyes burn.",
    skill=Skill.OBSERVATION,
    price=GiftPrice(xp=1, skep=2),
    effects=(HouseEffect(EffectKind.POINTS, Threshold.EQ, -3, on_other=True),),
    once_a_scene=True,
)
FALCONRY = HouseCategory(id="falconry", name="Falconry", text="The hawk obeys.", skill=Skill.GRACE)


def play(table, made, name="Ash"):
    return characters.create((table.ana if name == "Ash" else table.ben).seat, name, made)


def use(table, pc, task, **data):
    check = roll(table, pc, task, **data)
    table.ana.does("use_check", check)
    return check


@pytest.mark.parametrize(
    "moment", [GiftMoment.BEFORE_ROLL, GiftMoment.AFTER_SUCCESS, GiftMoment.ANY_TIME]
)
def test_a_house_gift_is_shown_paid_for_and_waits_for_its_target(table, moment):
    ash = play(table, adept(house.add(table, GLARE.but(moment=moment))).but(xp=1))
    bree = play(table, adept(), "Bree")
    if moment is GiftMoment.ANY_TIME:
        assert "Your eyes burn." in table.ana.reads("play")
        table.ana.does("use_gift", ash, gift="glare", target=bree)
    elif moment is GiftMoment.BEFORE_ROLL:
        assert "Your eyes burn." in table.ana.reads("declare", ash, "notice")
        use(table, ash, "notice", faces="1 6/2 2", target=bree, gift="glare")
    else:
        check = roll(table, ash, "notice", faces="1 6/2 2", target=bree)
        assert "Your eyes burn." in table.ana.reads("check", check)
        table.ana.does("check_gift", check, gift="glare")
        table.ana.does("use_check", check)
    assert (table.sheet(ash).xp, points(table.sheet(ash))) == (0, (10, 8, 10))
    assert [(str(line), line.xp) for line in LedgerLine.objects.all()] == [("Glare", -1)]
    assert points(table.sheet(bree)) == (10, 10, 10)
    table.ben.does("answer", PendingEffect.objects.get())
    assert points(table.sheet(bree)) == (10, 10, 7)


def test_an_any_time_gift_works_in_a_fight_once_and_one_undo_takes_it_back(table):
    heal = (HouseEffect(EffectKind.POINTS, Threshold.HP, 4),)
    gift = house.add(table, GLARE.but(moment=GiftMoment.ANY_TIME, effects=heal))
    ash = play(table, adept(gift).but(xp=2))
    play(table, adept(), "Bree")
    table.battle()
    assert "Your eyes burn." in table.ana.reads("play")
    table.ana.does("use_gift", ash, gift="glare")
    assert "already used" in table.ana.is_refused("use_gift", ash, gift="glare")
    assert table.hp(ash) == 14
    table.gm.does("undo", table.last_entry)
    assert (table.hp(ash), table.sheet(ash).xp, LedgerLine.objects.count()) == (10, 2, 0)


def test_a_call_for_a_house_category_outlives_its_rename_and_removal(table):
    house.add(table, FALCONRY)
    ash = play(table, adept(categories=(Category(Skill.GRACE, FALCONRY),)))
    bree = play(table, adept(), "Bree")
    table.gm.does("call", who=[ash.pk, bree.pk], task="house_falconry")
    hawking = house.add(table, FALCONRY.but(name="Hawking"))
    table.ana.does("roll_called", called(ash), faces="2 5/3 9")
    house.remove(table, hawking)
    assert "This needs Grace (Hawking)" in table.ben.reads("check", called(bree))
    table.ana.does("use_check", called(ash))
    assert "7 for effect, on 3 for time. The hawk obeys." in table.ana.reads("check", called(ash))
    assert "Hawking by Ash, with 2/3 and 5/9" in table.log()


def test_a_gmc_with_a_flaw_in_a_house_category_opposes_it_with_one_pull(table):
    house.add(table, FALCONRY)
    ash = play(table, adept(categories=(Category(Skill.GRACE, FALCONRY),)))
    flawed = sheet(deed=5).but(flaws=(Flaw(Skill.GRACE, FALCONRY),))
    varr = characters.create(table.gm.seat, "Varr", flawed)
    scene = table.scene("Moor", varr, start=True)
    table.gm.does("call", who=[ash.pk], task="house_falconry", rival=varr)
    assert table.appearance(scene, varr).visit.place == 1


def test_a_verdict_follows_the_option_and_stays_when_that_is_switched(table):
    ash = play(table, adept())
    bree = play(table, adept(), "Bree")
    house.set_options(table, higher_d10_wins=True)
    table.gm.does("call", who=[ash.pk], task="race", rival=bree)
    assert "the higher d10 wins" in table.ana.reads("check", called(ash))
    for person, pc, faces in ((table.ben, bree, "5 5/6 7"), (table.ana, ash, "5 5/6 9")):
        person.does("roll_called", called(pc), faces=faces)
        person.does("use_check", called(pc))
    house.set_options(table, higher_d10_wins=False)
    assert "Ash (5/9) beats Bree (5/7)" in table.ana.reads("check", called(ash))


def test_a_masked_gmcs_blow_waits_for_a_dodge_and_keeps_the_name_secret(table):
    ash = play(table, adept())
    varr = table.gmc("Varr", deed=2, weapon="plain")
    scene = table.scene("Alley", varr)
    there = table.appearance(scene, varr)
    table.gm.does("pin", there, profile="the_smooth")  # 3/4 4/5
    table.gm.does("mask", there, alias="A stranger")
    table.gm.does("start_scene", scene)
    table.gm.does("pull_for", there, task="battle", target=ash, place=0)
    assert "pulled already" in table.gm.is_refused("pull_for", there, task="battle", place=0)
    seen = table.ana.reads("play") + table.ana.reads("log")
    assert ("from A stranger" in seen, "Varr" in seen) == (True, False)
    use(table, ash, "dodge", faces="5 6/1 6")
    table.ana.does("answer", PendingEffect.objects.get())
    assert table.hp(ash) == 8


@pytest.mark.parametrize(("task", "threshold"), [("persuade", "eq"), ("argue", "skep")])
def test_each_set_against_someone_at_zero_earns_a_consequence(table, task, threshold):
    ash = play(table, adept())
    bree = play(table, adept().plus(Threshold(threshold), -10), "Bree")
    use(table, ash, task, faces="1 1/2 2", target=bree)
    table.ben.does("answer", PendingEffect.objects.get())
    assert [each.threshold for each in Consequence.objects.all()] == [threshold] * 2


@pytest.mark.parametrize(("between", "skill"), [(["Second"], 4), ([], 3)])
def test_a_collision_teaches_once_a_scene_however_late_it_is_named(table, between, skill):
    ash = play(table, adept())
    scene = table.scene("First", start=True)
    checks = [use(table, ash, "notice", faces="3 3/1 3")]
    for title in between:
        table.gm.does("end_scene", scene)
        scene = table.scene(title, start=True)
    checks.append(use(table, ash, "notice", faces="3 3/1 3"))
    table.gm.does("name_disaster", checks[1], story="A wasp")
    if between:
        table.gm.does("name_disaster", checks[0], story="A thorn")
    table.gm.does("end_scene", scene)
    table.scene("Last", start=True)
    if not between:
        table.gm.does("name_disaster", checks[0], story="A thorn")
    assert table.sheet(ash).skills[Skill.OBSERVATION] == skill


def test_a_six_at_foraging_calls_for_five_hunts(table, dice):
    ash = play(table, adept())
    forage = use(table, ash, "forage", faces="6 6/7 7")
    assert "On to the hunt" in table.ana.reads("check", forage)
    dice.will_show(*(1, 1, 9, 9) * 5)
    table.gm.does("roll_for_all", seen=[called(ash).pk])
    assert (SkillRoll.objects.filter(task="hunt").count(), table.sheet(ash).meals) == (5, 30)


def test_a_five_at_foraging_offers_the_gm_an_encounter_and_then_the_meat(table):
    ash = play(table, adept())
    forage = use(table, ash, "forage", faces="5 5/7 7")
    beast = {"name": "Elk", "deed": 3, "flees": "on"}
    assert "found a beast" in table.gm.reads("play")
    assert "first start a scene" in table.gm.is_refused("start_hunt", forage, **beast)
    table.scene("Woods", start=True)
    table.gm.does("start_hunt", forage, **beast)
    assert "started already" in table.gm.is_refused("start_hunt", forage, **beast)
    assert (table.round.count.conflict, Character.objects.get(is_gmc=True).name) == (
        "chase",
        "Elk 1",
    )
    table.gm.does("settle_hunt", forage, on="on")
    assert "settled already" in table.gm.is_refused("settle_hunt", forage, on="on")
    assert table.sheet(ash).meals == 9


def test_an_untrained_climb_answers_the_call_for_it(table):
    ash = play(table, adept(categories=()))
    table.gm.does("call", who=[ash.pk], task="climb")
    table.ana.does("go_untrained", ash, "climb", footing="calm", distance=6)
    assert SkillRoll.objects.get().reading.lines[0].startswith("You climb 6 feet in 6 rounds")


def test_someone_without_stamina_stops_when_it_is_called_for(table):
    ash = play(table, adept(categories=()))
    table.gm.does("call", who=[ash.pk], task="stamina")
    table.ana.does("pass_up", called(ash), otherwise="on")
    assert called(ash).reading
    assert table.sheet(ash).has(ConditionKind.SPENT)


def test_a_set_that_turns_from_help_to_harm_loses_its_target(table):
    ash = play(table, adept())
    bree = play(table, adept(), "Bree")
    check = roll(table, ash, "throw", faces="1 6/2 2", target=bree)
    table.ana.does("check_pick", check, place=0, dice="1/2", use="throw_at", target=bree)
    assert "1/2 has no target" in table.ana.reads("check", check)


def test_a_result_does_not_show_an_effect_that_was_declined(table):
    ash = play(table, adept())
    bree = play(table, adept(), "Bree")
    check = use(table, ash, "argue", faces="1 6/2 2", target=bree)
    table.ben.does("answer", PendingEffect.objects.get(), decline="on")
    page = table.ana.reads("check", check)
    assert ("was declined" in page, "a blow of 1" in page) == (True, False)


def test_a_player_takes_a_crafted_sword_in_hand_but_not_in_a_fight(table):
    sword = Item("Thorn", Pool(d6=1), Scope(skill=Skill.BATTLE))
    ash = play(table, adept().but(items=(sword, sword)))
    play(table, adept(), "Bree")
    assert "Take in hand" in table.ana.reads("character", ash)
    table.ana.does("take_in_hand", ash, item=str(sword))
    assert table.sheet(ash).gear.weapon_label == "Thorn (good)"
    table.battle()
    assert "takes a set" in table.ana.is_refused("take_in_hand", ash, item=str(sword))


def test_a_hunt_has_to_be_called_for(table):
    ash = play(table, adept())
    assert "/roll/hunt/" not in table.ana.get("play").content.decode()
    assert "a 6 at foraging" in table.ana.is_refused("roll_task", ash, "hunt")
    table.gm.does("call", who=[ash.pk], task="hunt")
    table.ana.does("roll_called", called(ash))


def test_a_campaign_counts_thrown_weapons(table):
    ash = play(table, adept())
    weapon = {"with": "A throwing weapon"}
    assert "no weapon left" in table.ana.is_refused("roll_task", ash, "throw_at", **weapon)


def test_a_loved_ones_blow_that_empties_eq_earns_a_consequence(table):
    ash = play(table, adept())
    bree = play(table, adept(loves=["Ash"]).plus(Threshold.EQ, -9), "Bree")
    use(table, ash, "battle", faces="1 1/2 2", target=bree)
    table.ben.does("answer", PendingEffect.objects.get())
    assert [each.threshold for each in Consequence.objects.all()] == ["eq"]
