"""What a secret Dose or roll leaves on a sheet stays secret, through all its stages."""

import pytest

from characters import actions as characters
from characters.sixten.sheet_forms import named
from play.sixten.models import SkillRoll
from rules.sixten.conditions import ConditionKind
from rules.sixten.herbs import Herb
from tests.rules.rollers import adept


@pytest.fixture
def ash(table):
    ash = characters.create(table.ana.seat, "Ash", adept().but(herbs={Herb.POISON: 1}))
    table.pc("Bree", table.ben)
    table.scene("The feast", table.gmc("Cook"), start=True)
    return ash


def seen_by_others(table):
    pages = [table.ben.reads(page) for page in ("play", "characters", "log")]
    return " ".join([*pages, table.screen.reads("screen")])


def use(table, person, pc, task, **data):
    person.does("roll_task", pc, task, **data)
    person.does("use_check", SkillRoll.objects.latest("pk"))


def test_no_stage_of_a_secret_dose_is_told(table, ash):
    table.gm.does("dose", ash, herb="poison")
    table.gm.does("next_stage", ash, kind="poisoned")
    for kind in ("cramping", "failing"):
        table.ana.does("next_stage", ash, kind=kind, place=0)
    assert "Poisoned, third hour" in table.gm.reads("log")
    assert "Poison" not in seen_by_others(table)


def test_the_stages_of_a_herb_taken_openly_are_told(table, ash):
    table.ana.does("take_herb", ash, herb="poison", left=1)
    table.gm.does("dose", ash, herb="poison")
    table.ana.does("next_stage", ash, kind="poisoned", place=0)
    assert "Poisoned, second hour" in seen_by_others(table)


def test_the_roll_to_resist_it_is_secret_and_so_is_what_follows(table, ash):
    table.gm.does("dose", ash, herb="poison")
    assert table.ana.get("declare", ash, "resist_poisoned").context["wants_secret"]
    use(table, table.ana, ash, "resist_poisoned")
    table.ana.does("next_stage", ash, kind="cramping", place=0)
    assert "poison" not in seen_by_others(table).replace("Treat a poison", "").lower()


def test_an_open_treatment_does_not_bring_it_out(table, ash):
    table.gm.does("dose", ash, herb="poison")
    table.ana.does("next_stage", ash, kind="poisoned", place=0)
    use(table, table.ana, ash, "treat_poison", faces="1 1 / 4 7")
    table.ana.does("next_stage", ash, kind="treated", place=0)
    assert table.sheet(ash).has(ConditionKind.FAILING)
    assert "Poisoned" not in seen_by_others(table)


def test_a_later_stage_is_on_no_card_and_in_no_open_pool(table, ash):
    table.gm.does("dose", ash, herb="emetic")
    table.ana.does("next_stage", ash, kind="queasy", place=0)
    use(table, table.ana, ash, "stamina")
    table.gm.does("start_encounter", SkillRoll.objects.get().scene)
    table.ana.does("roll", table.round, ash)
    assert sum("Purged −1d10" in line for line in table.log()) == 2
    assert "Purged" in table.ana.reads("character", ash)
    assert "Purged" not in seen_by_others(table)


def test_a_condition_from_a_secret_roll_is_on_no_card(table, ash):
    use(table, table.ana, ash, "preen", faces="1 1 / 4 7", secret="on")
    assert "Alluring" in table.ana.reads("play")
    assert "Alluring" not in seen_by_others(table)


def test_failing_a_secret_call_for_want_of_training_is_secret(table):
    cai = table.pc("Cai", table.ana)
    table.scene("The ford", start=True)
    table.gm.does("call", who=[cai.pk], task="swim", secret="on")
    table.ana.does("go_without", cai, "swim")
    assert "Out of your depth" in table.ana.reads("play")
    assert "Out of your depth" not in seen_by_others(table)


def test_clearing_it_is_not_told(table, ash):
    table.gm.does("dose", ash, herb="poison")
    table.ana.does("clear_condition", ash, condition=named(table.sheet(ash).conditions[0]))
    assert table.sheet(ash).conditions == ()
    assert "Poison" not in seen_by_others(table)


def test_nor_is_its_wearing_off_in_the_night(table, ash):
    table.gm.does("dose", ash, herb="false_intoxicant")
    cleared = {f"clear-{ash.pk}": named(table.sheet(ash).conditions[0])}
    table.gm.does("pass_time", who=[ash.pk], days=1, **cleared)
    assert "Ash: “Seeing horrors” ends" in table.log()
    assert "Seeing horrors" not in seen_by_others(table)
