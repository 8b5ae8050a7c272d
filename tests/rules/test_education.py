"""What Education's results do to a sheet: treatments, remedies, tongues, food and time."""

from dataclasses import replace

import pytest

from rules.errors import RuleError
from rules.sixten import condition_stages, pouch, scene
from rules.sixten.conditions import DAY, HOUR
from rules.sixten.effects import EffectTarget, Meals
from rules.sixten.herbs import Herb
from rules.sixten.skills import Category, CategoryKind, Skill
from rules.sixten.tasks import healing
from rules.sixten.tasks.world import World
from rules.sixten.thresholds import Threshold, Track
from tests.rules.rollers import LoadedDice, Rolled, adept, attempt, pool
from tests.rules.test_herbs import FAIL, PASS, go_on, has, resist, take


def given(herb, sheet=None):
    sheet = sheet or adept()
    effects = condition_stages.take(Herb(herb), sheet, LoadedDice(), given=True)
    return EffectTarget(sheet).after(*effects).sheet


def treated(patient, task="treat_poison"):
    return Rolled(adept(), task, PASS, other=patient)


@pytest.mark.parametrize("task", ["treat_poison", "antidote"])
@pytest.mark.parametrize(("stamina", "hp"), [(PASS, 10), (FAIL, 5)])
def test_a_poison_treated_in_its_first_hour_costs_nothing_in_its_second(task, stamina, hp):
    third_hour = go_on(resist(treated(take("poison"), task).other, stamina))
    assert (third_hour.hp.now, has(third_hour)) == (hp, ["failing 1 hour"])


@pytest.mark.parametrize(
    ("patient", "said"),
    [
        (adept(), "no poison to treat"),
        (go_on(go_on(take("poison"))), "too late"),
        (treated(take("poison")).other, "treated already"),
        (take("death_trance_poison"), "until the patient has rolled"),
    ],
)
def test_a_treatment_that_can_do_nothing_says_so(patient, said):
    treatment = treated(patient)
    assert said in treatment.said
    assert treatment.reading.offers == ()


def test_first_aid_claims_no_more_than_is_missing():
    grazed = adept().with_track(Threshold.HP, Track(19, 20))
    assert "only the 1 HP missing" in Rolled(adept(), "first_aid", "6,6/10,10", other=grazed).said


@pytest.mark.parametrize(
    ("herb", "task", "dice"),
    [("blood_cleanser", "first_aid", "3d6/2d10"), ("fever_reducer", "treat_illness", "2d6/3d10")],
)
def test_a_dose_given_to_the_patient_helps_the_healer_and_not_the_patient(herb, task, dice):
    assert pool(adept(), task, other=given(herb)) == dice
    assert pool(given(herb), task, other=adept()) == "2d6/2d10"


def test_the_healer_picks_doses_from_the_pouch():
    healer = adept().but(herbs={Herb.FEVER_REDUCER: 3})
    rolled = Rolled(healer, "treat_illness", "6,6/1,1,1,1", other=adept(), doses="2")
    assert rolled.me.herbs == {Herb.FEVER_REDUCER: 1}


def test_one_blood_cleanser_serves_a_roll_wherever_it_comes_from():
    healer = adept().but(herbs={Herb.BLOOD_CLEANSER: 2})
    patient = given("blood_cleanser")
    assert pool(healer, "first_aid", other=patient, doses="1") == "3d6/2d10"
    assert pool(take("blood_cleanser"), "first_aid", other=patient) == "3d6/2d10"


def test_a_miserable_patient_is_sullen_at_once():
    assert Rolled(adept(), "treat_illness", "1,1/7,7", other=adept()).other.mood == "sullen"


def linguist():
    tongues = (Category(Skill.EDUCATION, CategoryKind.LANGUAGE, each) for each in ("Cant", "Salt"))
    return adept(categories=tuple(tongues))


@pytest.mark.parametrize("task", ["persuade", "love", "hate"])
def test_a_composure_roll_in_a_foreign_tongue_needs_a_language_roll_in_that_tongue(task):
    fluent = Rolled(linguist(), "language", PASS, tongue="Salt").me
    assert attempt(fluent, task, tongue="Salt").why_not == ""
    assert "only the basics of Cant" in attempt(fluent, task, tongue="Cant").why_not


def test_ones_own_tongue_needs_no_roll():
    assert attempt(linguist(), "persuade").why_not == ""


def test_fluency_in_one_tongue_does_not_replace_another():
    fluent = Rolled(Rolled(linguist(), "language", PASS).me, "language", PASS).me
    assert [each.terms.name for each in fluent.conditions] == ["Fluent in Cant", "Fluent in Salt"]


def test_fluency_ends_with_the_scene():
    fluent = Rolled(linguist(), "language", PASS).me
    assert scene.leave(fluent, scene.Visit())[0].conditions == ()


def test_salad_and_chow_weed_are_meals_and_are_eaten_last():
    fed = adept().but(meals=1, herbs={Herb.SALAD: 1, Herb.CHOW_WEED: 2})
    after = EffectTarget(fed).after(Meals(-3)).pc
    assert (pouch.meals(fed), after.meals, after.herbs) == (4, 0, {Herb.CHOW_WEED: 1})


def test_nobody_eats_more_than_there_is():
    with pytest.raises(RuleError, match="only 0 meals"):
        EffectTarget(adept()).after(Meals(-1))


def test_herbalism_sorts_the_false_doses_from_the_strong():
    fooled = adept().but(herbs={Herb.STRONG_INTOXICANT: 3}, mistaken=2)
    assert Rolled(fooled, "identify", FAIL).me == fooled
    sorted_out = {Herb.STRONG_INTOXICANT: 1, Herb.FALSE_INTOXICANT: 2}
    assert Rolled(fooled, "identify", PASS).me == adept().but(herbs=sorted_out)


@pytest.mark.parametrize(
    ("task", "choices", "minutes"),
    [
        ("seek_herb", {}, 9 * HOUR),
        ("browse", {}, 12 * HOUR),
        ("search_land", {}, 9 * HOUR),
        ("craft", {"size": "A house"}, 21 * DAY),
        ("repair", {}, 9),
        ("sail", {"trip": "Long"}, 3 * DAY),
        ("forecast", {}, 0),
    ],
)
def test_a_result_reports_the_time_that_it_took(task, choices, minutes):
    assert Rolled(adept(), task, "2,5/3,9", **choices).reading.minutes == minutes


def test_a_treatment_is_offered_to_a_patient_whose_sheet_is_not_given():
    resolver = replace(treated(adept()).result, world=World())
    (offer,) = resolver.read().offers
    assert EffectTarget(take("poison")).after(*offer.effects).sheet.conditions[0].treated


@pytest.mark.parametrize("faces", [PASS, FAIL])
def test_a_roll_against_a_poison_that_is_settled_meanwhile_claims_nothing(faces):
    resolver = Rolled(take("poison"), "resist_poisoned", faces).result
    outcome = replace(resolver, me=resolver.me.but(sheet=adept())).read(LoadedDice())
    assert (outcome.lines, outcome.offers) == ((healing.SETTLED,), ())
