"""Every herb, taken by someone with 10 of 20 in each threshold."""

import pytest

from rules.errors import RuleError
from rules.sixten import condition_stages, rest, scene
from rules.sixten.conditions import DAY, HOUR, Condition, ConditionDuration, ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.effects import EffectTarget, SetNextMood
from rules.sixten.herbs import Herb, Terrain, found_in
from rules.sixten.moods import Mood
from rules.sixten.sheet import CarriedBonus, Item, Modifier
from rules.sixten.skills import RollSpec, Scope, Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from tests.rules.rollers import LoadedDice, Rolled, adept, attempt, points, pool

PASS, FAIL = "1,1/9,9", "5,6/1,2"


def take(herb, *faces, sheet=None):
    sheet = sheet or adept()
    return (
        EffectTarget(sheet)
        .after(*condition_stages.take(Herb(herb), sheet, LoadedDice(*faces)))
        .sheet
    )


def go_on(sheet, *faces, place=0):
    effects = condition_stages.next_stage(
        sheet.conditions[-1].kind, place, sheet, LoadedDice(*faces)
    )
    return EffectTarget(sheet).after(*effects).sheet


def resist(sheet, faces, *then):
    return Rolled(sheet, f"resist_{sheet.conditions[-1].kind}", faces, then=then).me


def has(sheet):
    return [f"{each.kind} {each.term}".strip() for each in sheet.conditions]


@pytest.mark.parametrize(
    ("terrain", "chart"),
    [
        ("plains", "salad mild_intoxicant mild_intoxicant fever_reducer fever_reducer emetic"),
        ("swamp", "false_intoxicant " * 3 + "strong_intoxicant " * 2 + "death_trance_poison"),
        ("coastline", "valuable_spices " * 2 + "painkiller chow_weed " + "blood_cleanser " * 2),
        ("desert", "soporific " + "desert_stimulant " * 3 + "hallucinogen depressant"),
        ("mountains", "magic_root poison " + "mountain_stimulant " * 2 + "muzzy_leaves " * 2),
    ],
)
def test_the_five_charts(terrain, chart):
    assert [found_in(Terrain(terrain), d6) for d6 in range(1, 7)] == chart.split()


@pytest.mark.parametrize("herb", ["salad", "chow_weed", "valuable_spices"])
def test_food_is_only_food(herb):
    assert take(herb) == adept()


def test_what_sells_and_what_can_be_noticed():
    prices = {herb: herb.lore.prices for herb in Herb if herb.lore.prices}
    assert prices == {"fever_reducer": (2, 3), "valuable_spices": (1,)}
    noticed = [herb for herb in Herb if "noticed with Observation" in herb.lore.text]
    assert noticed == ["hallucinogen", "poison", "muzzy_leaves"]


def test_a_mild_intoxicant_amuses_all_but_the_enraged_and_the_sullen():
    assert has(take("mild_intoxicant", 1)) == ["amused 5 minutes"]
    assert has(take("mild_intoxicant", 6)) == ["amused 10 minutes"]
    assert has(take("mild_intoxicant", sheet=adept(mood="enraged"))) == []
    assert has(take("mild_intoxicant", sheet=adept(mood="sullen"))) == []


def test_each_dose_of_fever_reducer_adds_a_d10_to_one_roll():
    healer = take("fever_reducer", sheet=take("fever_reducer"))
    assert (pool(healer, "treat_illness"), pool(healer, "first_aid")) == ("2d6/4d10", "2d6/2d10")
    assert has(Rolled(healer, "treat_illness", "6,6/1,1,1,1").me) == []


def test_one_dose_of_blood_cleanser_adds_a_d6_to_first_aid():
    assert pool(take("blood_cleanser"), "first_aid") == "3d6/2d10"
    with pytest.raises(RuleError, match="only one dose"):
        take("blood_cleanser", sheet=take("blood_cleanser"))


def test_an_emetic_can_be_kept_down_or_purges_every_other_herb():
    queasy = take("emetic", sheet=take("poison"))
    assert has(resist(queasy, PASS)) == ["poisoned 1 hour"]
    assert has(resist(queasy, FAIL)) == has(go_on(queasy)) == ["purged 1 hour"]
    assert (pool(go_on(queasy), "run"), pool(go_on(queasy), "reason")) == ("2d6/1d10", "2d6/2d10")


def test_a_false_intoxicant_costs_skepticism_and_intuition_dice():
    taker = take("false_intoxicant", 4, 7)
    assert (points(taker), has(taker)) == ((10, 6, 10), ["disoriented 7 hours"])
    assert (pool(taker, "reason"), pool(taker, "run")) == ("1d6/2d10", "2d6/2d10")


def test_a_strong_intoxicant_holds_you_rhapsodic_and_then_sullen():
    taker = take("strong_intoxicant", 3)
    assert (taker.mood, has(taker)) == ("rhapsodic", ["euphoric 3 hours"])
    assert scene.enter(taker, scene.Plan())[1].forced
    assert (go_on(taker).mood, has(go_on(taker))) == ("sullen", ["coming_down 1 hour"])


def test_the_death_trance():
    taker = take("death_trance_poison")
    assert has(resist(taker, FAIL, 4)) == ["death_trance 14 hours"]
    assert attempt(resist(taker, FAIL), "reason").why_not == "Death trance: No rolls"
    fighting = resist(taker, PASS)
    assert (has(fighting), pool(fighting, "run")) == (["fighting_the_trance 1 day"], "2d6/1d10")
    assert has(resist(fighting, "1,1/9")) == has(fighting)
    assert has(resist(fighting, "6,6/1", 1)) == ["death_trance 11 hours"]
    assert has(Rolled(adept(), "treat_poison", PASS, other=fighting).other) == []
    assert has(Rolled(adept(), "antidote", PASS, other=fighting).other) == has(fighting)


def test_a_painkiller_works_once_a_scene():
    assert take("painkiller").hp.now == 11
    with pytest.raises(RuleError, match="once a scene"):
        take("painkiller", sheet=take("painkiller"))


def test_a_soporific_is_resisted_with_one_d6_and_action():
    taker = take("soporific", sheet=adept(categories=(), action=3))
    assert has(resist(taker, "1/2,2,2")) == []
    assert has(resist(taker, "6/2,2,2", 5)) == ["asleep 5 hours"]


def drowsy(*conditions, **changes):
    taker = take("soporific", sheet=adept(action=3))
    return taker.but(conditions=(*conditions, *taker.conditions), **changes)


def test_the_spent_can_roll_to_stay_awake():
    spent = drowsy(Condition(ConditionKind.SPENT, HOUR))
    assert has(resist(spent, "1/2,2,2")) == ["spent 1 hour"]


@pytest.mark.parametrize(
    ("scope", "rolled"),
    [
        (Scope(skill=Skill.ATHLETICS), "1d6/3d10"),
        (Scope(stat=Stat.ACTION), "2d6/3d10"),
        (Scope(), "2d6/3d10"),
    ],
)
def test_staying_awake_takes_the_dice_of_its_stat_and_of_no_skill(scope, rolled):
    assert pool(drowsy(items=(Item("Charm", Pool(d6=1), scope),)), "resist_drowsy") == rolled
    keen = Condition(ConditionKind.CUSTOM, HOUR, Pool(d6=1), "Keen", scope)
    assert pool(drowsy(keen), "resist_drowsy") == rolled


@pytest.mark.parametrize(
    ("like", "rolled"), [(RollSpec(Skill.ATHLETICS), "1d6/3d10"), (None, "1d6/4d10")]
)
def test_staying_awake_takes_only_a_carried_bonus_that_is_for_any_roll(like, rolled):
    bonus = CarriedBonus(like, Modifier("Carried", Pool(d10=1)))
    assert pool(drowsy(carried=(bonus,)), "resist_drowsy") == rolled


def test_staying_awake_does_not_use_up_what_waits_for_an_athletics_roll():
    limber = Condition(
        ConditionKind.CUSTOM,
        dice=Pool(d6=1),
        name="Limber",
        scope=Scope(skill=Skill.ATHLETICS),
        lasts=ConditionDuration.ROLL,
    )
    assert resist(drowsy(limber), "1/2,2,2").conditions == (limber,)


def test_a_collision_at_staying_awake_teaches_nothing():
    assert Rolled(drowsy(), "resist_drowsy", "2/2,2,2").result.teaches is None


def test_the_desert_stimulant_is_a_choice():
    assert go_on(take("desert_stimulant")).mood == "enraged"
    assert points(go_on(take("desert_stimulant"), place=1)) == (10, 10, 5)


@pytest.mark.parametrize(
    ("d6", "after", "mood"), [(3, (10, 20, 5), "sullen"), (4, (10, 5, 20), "smug")]
)
def test_a_hallucinogen_ends_one_of_two_ways(d6, after, mood):
    assert has(take("hallucinogen")) == ["hallucinating 1 hour"]
    back = go_on(take("hallucinogen"), d6)
    assert (points(back), back.mood, has(back)) == (after, mood, [])


def test_a_hallucinogens_text_tells_the_losses_from_the_gains():
    text = Herb.HALLUCINOGEN.lore.text
    assert "1–3 you lose half your Eq, regain all Skep" in text
    assert "4–6 you lose half your Skep, regain all Eq" in text


def test_a_depressant_lasts_into_the_next_scene():
    assert (take("depressant").mood, take("depressant").next_mood) == ("sullen", "sullen")


def test_magic_root_and_the_mountain_stimulant_last_the_scene():
    odd = adept().with_track(Threshold.EQ, Track(7, 20))
    taker = take("mountain_stimulant", sheet=take("magic_root", sheet=odd))
    assert has(taker) == ["spirit_sight this scene", "keen this scene"]
    assert (pool(taker, "notice"), points(taker)[2]) == ("2d6/3d10", 4)
    assert has(scene.leave(taker, scene.Visit())[0]) == []


def test_poison_hour_by_hour():
    first = take("poison")
    assert resist(first, PASS).hp.now == 10
    second = resist(first, FAIL)
    assert (second.hp.now, has(second)) == (5, ["cramping 1 hour"])
    for treatment in ("treat_poison", "antidote"):
        assert go_on(Rolled(adept(), treatment, PASS, other=second).other).hp.now == 5
    third = go_on(second)
    assert (third.hp.now, pool(third, "reason")) == (3, "1d6/1d10")
    assert (go_on(third, 3).hp.now, has(go_on(third, 3))) == (0, [])
    assert has(go_on(third, 4)) == ["dead"]


def test_muzzy_leaves_cost_skepticism_and_a_second_dose_brings_sleep():
    taker = take("muzzy_leaves", 7)
    assert points(taker) == (10, 3, 10)
    assert has(take("muzzy_leaves", 2, sheet=taker)) == ["asleep 2 hours"]


def test_days_give_a_point_a_night_and_run_terms_down():
    ill = (
        EffectTarget(take("poison"))
        .after(condition_stages.gain(ConditionKind.UNWELL, 5 * DAY))
        .sheet
    )
    assert [rest.runs_out(each, 5) for each in ill.conditions] == [False, True]
    later = rest.pass_time(ill, 2, cleared=())
    assert (has(later), later.rest) == (["poisoned due now", "unwell 3 days"], 2)
    assert has(rest.pass_time(later, 0, ()))[1] == "unwell 2 days 16 hours"
    assert take("painkiller", sheet=rest.pass_time(take("painkiller"), 0, ())).hp.now == 12


def test_a_night_restores_one_point_of_one_threshold():
    rested = rest.place_point(rest.pass_time(adept(), 0, ()), Threshold.SKEP)
    assert points(rested) == (10, 11, 10)
    with pytest.raises(RuleError, match="no point"):
        rest.place_point(rested, Threshold.HP)


def vomit(sheet):
    return go_on(take("emetic", sheet=sheet))


def after(sheet, *effects):
    return EffectTarget(sheet).after(*effects).sheet


@pytest.mark.parametrize("herb", ["depressant", "strong_intoxicant"])
def test_an_emetic_puts_back_the_moods_that_a_herb_changed(herb):
    sober = vomit(take(herb, sheet=take(herb, sheet=adept(mood="smug"))))
    assert (sober.mood, sober.next_mood, has(sober)) == ("smug", None, ["purged 1 hour"])


def test_an_emetic_leaves_a_sullen_next_scene_that_has_another_cause():
    doomed = SetNextMood(Mood.SULLEN)
    assert vomit(take("depressant", sheet=after(adept(), doomed))).next_mood == "sullen"
    assert vomit(after(take("depressant"), doomed)).next_mood == "sullen"


def test_an_emetic_leaves_the_mood_of_an_illness():
    ill = after(take("depressant"), condition_stages.gain(ConditionKind.MISERABLE, DAY))
    assert vomit(ill).mood == "sullen"


def test_a_depressant_can_be_purged_in_the_next_scene():
    left, _ = scene.leave(take("depressant"), scene.Visit())
    entered, _, _ = scene.enter(left, scene.Plan())
    assert (entered.mood, vomit(entered).mood) == ("sullen", "bold")
    assert has(scene.leave(entered, scene.Visit())[0]) == []


@pytest.mark.parametrize(("face", "hours"), [(1, 2), (2, 3)])
def test_the_trance_calls_for_a_roll_every_two_or_three_hours(face, hours):
    (fighting,) = resist(take("death_trance_poison"), PASS, face).conditions
    assert (fighting.minutes, fighting.recurs) == (DAY, hours * HOUR)
