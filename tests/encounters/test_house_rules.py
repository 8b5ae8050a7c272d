"""A campaign's own entries and Options, played through the pages of a fight."""

import pytest

from characters.models import Character, LedgerLine
from encounters.sixten.round_store import RoundStore
from rules.sixten.dice import Pool, Set
from rules.sixten.gifts import Gift, GiftMoment, GiftPrice, HouseGift
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.options import CollisionPrice
from rules.sixten.profiles import HouseProfile
from rules.sixten.skills import Category, HouseCategory, Skill
from tests import house

SCORCH = HouseEffect(EffectKind.POINTS, number=-1, die=6, on_other=True)
FIRE = HouseGift(
    id="fire",
    name="Inner Fire",
    text="The blade glows.",
    skill=Skill.BATTLE,
    dice=Pool(d6=1),
    price=GiftPrice(xp=1, eq=2),
    effects=(SCORCH,),
    once_a_scene=True,
)
ECHO = FIRE.but(moment=GiftMoment.AFTER_SUCCESS, dice=Pool())
TUMBLING = HouseCategory(id="tumbling", name="Tumbling", text="Roll clear.", skill=Skill.ATHLETICS)


def duel(table, profile="the_screwup", **sheet):
    ash = table.pc("Ash", table.ana)
    Character.objects.filter(pk=ash.pk).update(sheet=ash.sheet.but(xp=2, **sheet))
    brute = table.gmc("Brute", hp=20)
    return ash, brute, table.battle(Brute=profile)


def ledger(pc):
    return list(LedgerLine.objects.filter(character=pc).values_list("xp", "reason"))


def test_a_declared_house_gift_is_shown_paid_for_and_felt_by_the_target(table, dice):
    ash, brute, now = duel(table, gifts=(house.add(table, FIRE),))
    assert "The blade glows." in table.ana.reads("play")
    table.ana.does("ready_gift", now, ash, gift="fire")
    table.ana.does("real_dice", now, ash, faces="1 2 / 9")
    sheet = table.sheet(ash)
    assert (sheet.xp, sheet.thresholds["eq"].now, ledger(ash)) == (1, 8, [(-1, "Inner Fire")])
    assert any(f"Inner Fire, for Brute: −{20 - table.hp(brute)} HP" in each for each in table.log())


def test_a_roll_keeps_its_sets_and_its_price_when_the_gift_is_edited_and_removed(table):
    ash, _, now = duel(table, gifts=(house.add(table, FIRE),))
    table.ana.does("ready_gift", now, ash, gift="fire")
    table.ana.does("real_dice", now, ash, faces="1 2 / 9")
    house.remove(table, house.add(table, ECHO.but(price=GiftPrice(), once_a_scene=False)))
    table.ana.does("lock", now, ash)
    assert [str(act.set) for act in RoundStore(table.round).fight.acts] == ["2/9"]
    assert sum("Inner Fire, for Brute" in each for each in table.log()) == 1


def test_undoing_the_roll_gives_all_of_it_back(table):
    ash, brute, now = duel(table, gifts=(house.add(table, FIRE),))
    table.ana.does("ready_gift", now, ash, gift="fire")
    table.ana.does("roll", now, ash)
    table.gm.does("undo", table.last_entry)
    assert (table.sheet(ash).xp, table.hp(brute), ledger(ash)) == (2, 20, [])


def test_an_earned_gift_with_a_price_is_used_only_if_it_is_chosen_and_once_a_scene(table):
    ash, _, _ = duel(table, gifts=(house.add(table, ECHO),))
    for chosen in ("", "fire"):
        table.ana.does("real_dice", table.round, ash, faces="1 / 9")
        assert "The blade glows." in table.ana.reads("play")
        if chosen:
            table.ana.does("choose_earned_gift", table.round, ash, gift=chosen)
        table.ana.does("lock", table.round, ash)
        assert ledger(ash) == ([(-1, "Inner Fire")] if chosen else [])
        table.resolve()
        table.gm.does("next_round", table.round)
    table.ana.does("real_dice", table.round, ash, faces="1 / 9")
    assert "do not earn" in table.ana.is_refused(
        "choose_earned_gift", table.round, ash, gift="fire"
    )


def test_a_gift_that_fells_the_foe_before_the_count_leaves_that_foe_no_sets(table):
    slaying = ECHO.but(price=GiftPrice(), effects=(SCORCH.but(number=-20, die=0),))
    ash, _, _ = duel(table, "the_smooth", gifts=(house.add(table, slaying),))
    table.play(table.ana, ash, "1 / 9")
    assert [act.owner for act in RoundStore(table.round).fight.acts] == [ash.pk]


def test_a_gift_that_is_only_text_reaches_the_gm_when_the_sets_earn_it(table):
    ash, _, _ = duel(table, gifts=(house.add(table, ECHO.but(price=GiftPrice(), effects=())),))
    table.play(table.ana, ash, "1 / 9")
    assert "Ash uses Inner Fire The blade glows." in table.gm.reads("play")


def test_exhilaration_has_its_line_in_the_ledger(table):
    categories = (Category(Skill.ATHLETICS, TUMBLING),)
    ash, _, now = duel(table, gifts=(Gift.EXHILARATION,), categories=categories, mood="sullen")
    table.ana.does("approach", now, ash, approach="house_tumbling")
    table.ana.does("ready_gift", now, ash, gift="exhilaration")
    table.ana.does("roll", now, ash)
    assert (table.sheet(ash).xp, ledger(ash)) == (1, [(-1, "Exhilaration")])


def test_a_house_category_plays_on_through_a_rename_and_its_removal(table):
    ash, _, now = duel(table, categories=(Category(Skill.ATHLETICS, house.add(table, TUMBLING)),))
    table.ana.does("approach", now, ash, approach="house_tumbling")
    table.ana.does("real_dice", now, ash, faces="4 / 9")
    renamed = house.add(table, TUMBLING.but(name="Acrobatics"))
    table.ana.does("plan_use", now, ash, place=0, dice="4/9", use="other:tumbling", text="Duck")
    table.ana.does("lock", now, ash)
    house.remove(table, renamed)
    table.resolve()
    assert any(
        "Ash tries Acrobatics: Duck" in each and "Roll clear." in each for each in table.log()
    )


def test_a_gmc_can_be_given_a_house_category(table):
    house.add(table, TUMBLING)
    _, brute, now = duel(table, "the_smooth")
    table.gm.does("approach", now, brute, approach="house_tumbling")
    assert "Roll clear." in table.gm.reads("play", **{"as": brute.pk})


def test_sets_that_were_pulled_stay_when_the_profile_is_edited(table):
    steady = house.add(table, HouseProfile(id="steady", name="Steady", entries=(Set(2, 8),) * 15))
    ash, _, _ = duel(table, "steady")
    table.play(table.ana, ash, "6 / 1")
    house.add(table, steady.but(entries=(None,) * 15))
    table.resolve()
    assert table.hp(ash) == 8


def test_with_no_usual_price_the_count_waits_until_the_gm_types_one(table):
    house.set_options(table, collision_price=CollisionPrice.ASK)
    ash, _, now = duel(table)
    table.play(table.ana, ash, "4 / 4")
    ruling = {"beat": "4/4", "defaults": "on", "1-price": "damage"}
    assert "Say what the collision costs" in table.gm.is_refused("count_on", now, **ruling)
    table.gm.does("count_on", now, **ruling, **{"1-amount": 7})
    assert table.hp(ash) == 3


@pytest.mark.parametrize(("lost", "hp"), [(False, 18), (True, 20)])
def test_the_player_is_warned_when_a_collision_will_take_the_other_sets(table, lost, hp):
    house.set_options(table, collision_loses_sets=lost)
    ash = table.pc("Ash", table.ana, battle=2, action=2)
    brute = table.gmc("Brute", hp=20)
    now = table.battle(Brute="the_screwup")
    table.ana.does("real_dice", now, ash, faces="2 4 / 3 4")
    table.ana.does("take_sets", now, ash, sets="2/3")
    assert ("your other sets are lost" in table.ana.reads("play")) is lost
    table.ana.does("lock", now, ash)
    table.resolve()
    assert table.hp(brute) == hp


def test_declined_hate_dice_stay_declined_after_the_roll(table):
    ash = table.pc("Ash", table.ana, hates=["Brute"])
    table.gmc("Brute")
    cur = table.gmc("Cur")
    now = table.battle(Brute="the_screwup", Cur="the_hulk")
    table.ana.does("decline_hate", now, ash, on="on")
    table.ana.does("real_dice", now, ash, faces="3 / 9")
    table.ana.does("plan_use", now, ash, place=0, dice="3/9", use="attack", target=cur)
    table.ana.does("lock", now, ash)
    table.resolve()
    assert table.hp(cur) == 7
