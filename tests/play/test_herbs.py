"""Herbs between people: slipped, handed over, mistaken, and readied for a healer."""

import pytest

from characters import actions as characters
from play.sixten.models import PendingEffect, SkillRoll
from rules.sixten import pouch
from rules.sixten.conditions import HOUR
from rules.sixten.herbs import Herb
from tests import house
from tests.play.test_secret_effects import use
from tests.rules.rollers import adept
from tests.rules.test_herbs import has
from tests.rules.test_house_herbs import CURSED, MOONWORT

SET, NO_SET = "1 1 / 4 7", "5 6 / 1 2"
POUCH = {Herb.POISON: 1, Herb.FALSE_INTOXICANT: 1, Herb.BLOOD_CLEANSER: 1}


@pytest.fixture
def ash(table):
    return characters.create(table.ana.seat, "Ash", adept().but(herbs=POUCH))


@pytest.fixture
def bree(table):
    return characters.create(table.ben.seat, "Bree", adept())


def pending():
    return PendingEffect.objects.latest("pk")


def all_that_ben_sees(table, bree):
    pages = [table.ben.get(page) for page in ("play", "log")]
    pages += [table.ben.get("character", bree), table.screen.get("screen")]
    markup = " ".join(page.content.decode() for page in pages)
    return markup.replace('<option value="false_intoxicant">False Intoxicant</option>', "")


def slip_poison(table, ash, bree, faces):
    table.ana.does("take_herb", ash, herb="poison", left=1, taker=bree, how="slip")
    table.gm.does("answer_slip", pending(), seen="meant", to="served")
    table.ben.does("roll_called", pending().roll, faces=faces)
    table.ben.does("use_check", pending().roll)


def test_a_slip_shows_its_victim_nothing_while_it_waits(table, ash, bree):
    before = table.ben.reads("play"), table.log(for_gm=False)
    table.ana.does("take_herb", ash, herb="poison", left=1, taker=bree, how="slip")
    assert "Ash slips Poison to Bree" in table.gm.reads("play")
    assert (table.ben.reads("play"), table.log(for_gm=False)) == before
    assert table.ben.post("answer", pending(), decline="on").status_code == 404
    assert table.ben.post("answer_slip", pending(), seen="meant", to="left").status_code == 404


def test_a_slip_that_is_not_noticed_works_and_names_nobody(table, ash, bree):
    log = table.log(for_gm=False)
    slip_poison(table, ash, bree, NO_SET)
    assert has(table.sheet(bree)) == ["poisoned 1 hour"]
    assert table.log(for_gm=False) == log


def test_a_slip_that_is_noticed_can_be_left(table, ash, bree):
    slip_poison(table, ash, bree, SET)
    page = table.ben.reads("play")
    assert "something has been slipped" in page
    assert "Poison" not in page
    table.ben.does("answer_slip", pending(), seen="noticed", to="left")
    assert (has(table.sheet(bree)), Herb.POISON in table.sheet(ash).herbs) == ([], False)


def test_a_second_gms_answer_to_a_slip_is_stale(table, ash, bree):
    table.gm.does("dose", bree, herb="poison", how="slip")
    table.gm.does("answer_slip", pending(), seen="served", to="taken")
    assert "already" in table.gm.is_refused("answer_slip", pending(), seen="served", to="taken")
    assert "called on to roll" not in table.ben.reads("play")


def test_undo_puts_a_slipped_dose_back(table, ash, bree):
    table.gm.does("take_herb", ash, herb="poison", left=1, taker=bree, how="slip")
    table.gm.does("undo", table.last_entry)
    assert (table.sheet(ash).herbs, SkillRoll.objects.exists()) == (POUCH, False)


def test_a_gmc_pulls_to_notice_a_slip(table):
    cook = table.gmc("Cook")
    scene = table.scene("The feast", cook)
    table.gm.does("pin", table.appearance(scene, cook), profile="the_hulk")
    table.gm.does("start_scene", scene)
    table.gm.does("dose", cook, herb="poison", how="slip")
    assert "You slip Poison to Cook, who notices it" in table.gm.reads("play")


@pytest.mark.parametrize("how", ["", "hand"])
def test_a_false_intoxicant_passes_for_strong_until_herbalism_succeeds(table, ash, bree, how):
    table.ana.does("take_herb", ash, herb="false_intoxicant", left=1, taker=bree, how=how)
    use(table, table.ben, bree, "identify", faces=NO_SET)
    seen = all_that_ben_sees(table, bree)
    assert "Strong Intoxicant" in seen
    assert "False Intoxicant" not in seen
    use(table, table.ben, bree, "identify", faces=SET)
    assert "False Intoxicant" in all_that_ben_sees(table, bree)


def test_a_mistaken_dose_does_what_it_really_does(table, bree):
    table.gm.does("doses", bree, herb="false_intoxicant", number=1, passes="on")
    assert '"mistaken": 1' not in table.ben.get("download_character", bree).getvalue().decode()
    table.ben.does("take_herb", bree, herb="strong_intoxicant", left=1)
    assert table.sheet(bree).conditions[0].kind == "disoriented"


def test_a_mistaken_dose_that_is_declined_comes_back_as_it_was(table, ash, bree):
    table.gm.does("doses", bree, herb="false_intoxicant", number=1, passes="on")
    before = table.sheet(bree)
    table.ben.does("take_herb", bree, herb="strong_intoxicant", left=1, taker=ash)
    table.ana.does("answer", pending(), decline="on")
    assert table.sheet(bree) == before
    assert "False Intoxicant" not in all_that_ben_sees(table, bree)


def test_the_healers_roll_uses_up_the_patients_dose(table, ash, bree):
    table.ana.does("take_herb", ash, herb="blood_cleanser", left=1, taker=bree)
    table.ben.does("answer", pending())
    table.ana.does("roll_task", ash, "first_aid", target=bree)
    assert (str(SkillRoll.objects.get().cast.pool.total), has(table.sheet(bree))) == (
        "3d6/2d10",
        [],
    )


def test_so_does_first_aid_in_a_round(table, ash, bree):
    table.gm.does("dose", bree, herb="blood_cleanser")
    table.gmc("Brute")
    table.battle(Brute="the_hulk")
    table.ana.does("approach", table.round, ash, approach="first_aid")
    table.ana.does("aim", table.round, ash, target=bree)
    table.ana.does("real_dice", table.round, ash, faces="1 1 1 / 4 7")
    assert has(table.sheet(bree)) == []


def test_a_removed_house_herb_is_still_found_sold_handed_over_and_taken(table, ash, bree):
    herb = house.add(table, MOONWORT.but(prices=(4,), effects=()))
    table.ana.does("roll_task", ash, "seek_herb", herb=herb.id, faces="3 3 / 4 7")
    house.remove(table, herb)
    table.ana.does("use_check", SkillRoll.objects.get())
    assert "Moonwort × 3" in table.ana.reads("print_character", ash)
    table.ana.does("doses", ash, herb=herb.id, number=-1, price=4)
    table.ana.does("take_herb", ash, herb=herb.id, left=2, taker=bree, how="hand")
    table.ben.does("take_herb", bree, herb=herb.id, left=1)
    assert (pouch.doses_of(table.sheet(ash), herb), table.sheet(ash).shells) == (1, 4)
    assert "You see in the dark" in table.ben.reads("play")


def test_a_house_condition_is_added_with_its_usual_term(table, ash):
    cursed = house.add(table, CURSED)
    assert "Cursed (1 hour)" in table.ana.reads("character", ash)
    table.ana.does("add_listed_condition", ash, listed=cursed.id)
    assert (table.sheet(ash).mood, table.sheet(ash).conditions[0].minutes) == ("enraged", HOUR)


def test_treating_a_slipped_poison_tells_the_table_nothing_of_it(table, ash, bree):
    def told():
        before = len(table.log(for_gm=False))
        use(table, table.gm, ash, "treat_poison", target=bree, faces=SET)
        return table.log(for_gm=False)[:-before]

    healthy = told()
    slip_poison(table, ash, bree, NO_SET)
    assert told() == healthy
    assert table.sheet(bree).conditions[0].treated


def test_an_emetic_does_not_tell_the_table_of_a_secret_herb(table, ash, bree):
    def told():
        table.gm.does("doses", bree, herb="emetic", number=1)
        table.ben.does("take_herb", bree, herb="emetic", left=1)
        table.ben.does("next_stage", bree, kind="queasy", place=0)
        return table.log(for_gm=False)[0]

    healthy = told()
    slip_poison(table, ash, bree, NO_SET)
    assert (told(), has(table.sheet(bree))) == (healthy, ["purged 1 hour"])
