"""Every use of a Skill. Unless a test says otherwise, the pool is 2d6/2d10."""

import pytest

from rules.errors import RuleError
from rules.sixten import condition_stages, scene, terms
from rules.sixten.conditions import DAY, ConditionKind
from rules.sixten.dice import Set
from rules.sixten.effects import EffectTarget
from rules.sixten.herbs import Herb
from rules.sixten.skills import FIELDS, Category, CategoryKind, Skill
from rules.sixten.tasks import catalog, opposed
from tests.rules.rollers import LoadedDice, Rolled, adept, attempt, points, pool

NO_SET = "5,6/1,2"


def only(*pairs):
    return adept(
        categories=tuple(Category(Skill(s), CategoryKind(f)) for s, f in map(str.split, pairs))
    )


@pytest.mark.parametrize(
    ("task", "faces", "choices", "said"),
    [
        ("climb", "2,5/3,9", {}, "7 feet if it is hard, or 7 yards if easy"),
        ("climb", NO_SET, {}, "stuck until your next action"),
        ("climb_mountain", "2,5/7,9", {}, "5,000 feet in 7 hours"),
        ("climb_mountain", NO_SET, {}, "Turn back, or be stuck for ten hours"),
        ("dodge", "2,5/3,9", {}, "7 dodge points"),
        ("jump", "1,1/2,2", {}, "Running, you clear 14 feet along or 5 feet up"),
        ("jump", "1,6/2,2", {}, "Standing, you clear 7 feet along or 2.5 feet up"),
        ("lift", "2,5/3,9", {}, "225 lb, and hold it 2 seconds or steps longer"),
        ("stamina", "1,5/6,9", {}, "You last 9 more rounds, or hours"),
        ("swim_across", "1,5/6,9", {}, "You get across, with 5/6"),
        ("swim_across", NO_SET, {}, "another way"),
        ("swim", "1,5/6,9", {}, "You swim 2 yards"),
        ("swim", NO_SET, {}, "stay afloat"),
        ("throw", "2,5/6,9", {}, "15 yards if light, or 15 feet if heavy, with accuracy 2"),
        ("balance", "2,5/3,9", {}, "You move 7: yards on a beam, feet on a branch, or inches"),
        ("catch", "1,5/2,9", {}, "You catch it on 2, which stops a thrown weapon"),
        ("race", "2,5/7,9", {}, "You race with 5/7"),
        ("bolt", "2,5/3,9", {"mount": "1"}, "You bolt 15 yards. An easy pace would be 3"),
        ("bolt", "2,5/3,9", {"mount": "5"}, "You bolt 37 yards. An easy pace would be 15"),
        ("hunt", "2,5/3,9", {}, "2 days of food for one"),
        ("navigate", "2,5/3,9", {}, "You know where you are"),
        ("find_way", NO_SET, {}, "You are lost"),
        ("forecast", "2,6/3,9", {}, "45 hours of weather, and the forecast is exact (6 of 6)"),
        ("search_land", "1,6/2,2", {}, "In 2 hours you find a wretched one"),
        ("identify", "2,5/3,9", {}, "You know it for what it is"),
        ("language", "2,5/3,9", {}, "You can use Composure Skills"),
        ("language", NO_SET, {}, "only the basics"),
        ("recall", "2,5/3,9", {}, "You know of it"),
        ("craft", "2,5/3,9", {"size": "A house"}, "It takes 3 weeks, and is adequate"),
        ("craft", "2,5/3,9", {"size": "Large, like a wagon"}, "It takes 3 days"),
        ("repair", "2,5/3,9", {}, "It takes 9 minutes, and holds for 5 days"),
        ("repair", "2,6/3,9", {"size": "Large, like a wagon"}, "9 hours, and holds for good"),
        ("repair", "1,2/3,10", {"size": "A house or a wreck"}, "10 days, and holds for good"),
        ("sail", "1,5/2,9", {"trip": "Long"}, "You come through, 9 days late"),
        ("notice", "2,5/3,9", {}, "You notice 7 details"),
        ("track", "2,5/3,9", {}, "in 3 minutes"),
        ("track", "2,5/3,9", {"trail": "Old"}, "in 3 hours"),
        ("forage", "1,1/4,9", {}, "In 4 hours you find one thin meal"),
        ("forage", "1,2/4,9", {}, "barely a day’s food for one"),
        ("forage", "1,3/4,9", {}, "a day’s food for one, or a hungry day for two"),
        ("forage", "1,4/5,9", {}, "a day’s food for two, or a hungry day for four"),
        ("forage", "1,5/6,9", {}, "it feeds three for a day"),
        ("forage", "1,6/7,9", {}, "roll Hunt five times"),
        ("reason", "2,5/3,9", {}, "You succeed: 5 of 6"),
    ],
)
def test_the_result_is_read(task, faces, choices, said):
    assert said in Rolled(adept(), task, faces, **choices).said


@pytest.mark.parametrize("task", catalog.LISTED, ids=lambda task: task.key)
def test_every_task_reads_any_kind_of_roll(task):
    for faces in ("1,6/2,10", NO_SET, "3,3/3,3"):
        size = attempt(adept(), task.key).pool.total
        d6s, d10s = (half.split(",") for half in faces.split("/"))
        faces = f"{','.join(d6s[: size.d6])}/{','.join(d10s[: size.d10])}"
        assert Rolled(adept(), task.key, faces, other=adept()).said.endswith(".")


def test_every_category_has_a_use():
    ways = {way for task in catalog.LISTED for way in task.ways}
    assert [len(fields) for fields in FIELDS.values()] == [10, 10, 10]
    assert {(skill, field) for skill in FIELDS for field in FIELDS[skill]} <= ways


def test_togy_and_harwen_run():
    togy = adept(action=1, skills={Skill.ATHLETICS: 3})
    assert (
        Rolled(togy, "run", "2,2,5/4").said
        == "You run 8 feet a round. Stamina is due after 4 rounds."
    )
    assert (
        Rolled(adept(), "run", "1,5/2,9").said
        == "You run 18 feet a round. Stamina is due after 2 rounds."
    )


def test_gry_falls_asleep_on_watch_and_must_rest():
    gry = Rolled(adept(), "stamina", "3,5/1,2")
    assert gry.said == "You collapse."
    assert attempt(gry.me, "run").why_not == "Spent: No Athletics rolls"
    assert attempt(gry.me, "balance").why_not == ""


@pytest.mark.parametrize(
    ("task", "instead"),
    [
        ("climb", "a foot a round and do nothing else, and not at all under deadly pressure"),
        ("balance", "a foot a round, and only where it is stable"),
        ("throw_at", "cannot hit anyone"),
        ("stamina", "must stop, and rest an hour"),
        ("swim", "two rounds to get out, and then drown at 5 HP a round"),
    ],
)
def test_a_specific_skill_rolls_only_in_a_category_that_she_has(task, instead):
    tried = attempt(only("education sailing"), task)
    assert tried.why_not.startswith("This needs")
    assert instead in tried.task.untrained
    with pytest.raises(RuleError, match="This needs"):
        tried.begin(scene.Visit())


def test_what_befalls_the_untrained():
    def without(task):
        return EffectTarget(adept()).after(*catalog.find(task).otherwise[1]).sheet

    assert without("stamina").conditions[0].term == "1 hour"
    assert without("swim_on").hp.now == 9
    swimmer = without("swim")
    for kind, left in ((ConditionKind.ADRIFT, 5), (ConditionKind.DROWNING, 0)):
        swimmer = (
            EffectTarget(swimmer)
            .after(*condition_stages.next_stage(kind, 0, swimmer, LoadedDice()))
            .sheet
        )
        assert swimmer.hp.now == left


@pytest.mark.parametrize("task", ["climb", "dodge", "throw"])
def test_where_athletics_and_grace_overlap_the_better_is_rolled(task):
    assert pool(adept(skills={Skill.GRACE: 4}), task) == "4d6/2d10"
    assert pool(adept(skills={Skill.ATHLETICS: 5}), task) == "5d6/2d10"


def test_one_roll_is_split_among_the_categories_that_she_has():
    diver = only("athletics run", "athletics swim")
    said = Rolled(diver, "run", "1,5/2,9", sets="1/2 5/9:swim").said
    assert "You run 13 feet" in said
    assert "You swim 1 yard" in said
    with pytest.raises(RuleError, match="cannot be spent on that"):
        Rolled(diver, "run", "1,5/2,9", sets="1/2 5/9:jump")


def test_a_climbing_collision_is_a_fall_and_other_sets_survive():
    fall = Rolled(adept(), "climb", "2,4/4,9", sets="4/4 2/9")
    assert fall.me.hp.now == 6
    assert "You climb 2 feet" in fall.said


def test_where_a_task_has_one_outcome_a_collision_is_that_outcome():
    assert Rolled(adept(), "forage", "2,4/4,9", sets="4/4 2/9").reading.sets == ()


def test_a_one_set_task_uses_the_set_that_she_picks():
    rolled = Rolled(adept(), "forage", "2,5/3,9", sets="2/3 5/9")
    assert rolled.reading.sets == (Set(5, 9),)
    rolled.reshape(rolled.result.shape.but(used=Set(2, 3)))
    assert rolled.result.read().sets == (Set(2, 3),)


def test_a_swimmers_gear_shortens_her_count_and_then_costs_dice():
    assert pool(adept(), "swim_on", burden="3") == "1d6/2d10"  # the book's helmet, shield and axe
    assert pool(adept(), "swim_on", burden="2") == "2d6/2d10"
    said = Rolled(adept(), "swim", "1,1/2,2", "1/2:swim_handle 1/2:swim_breathe", burden="1").said
    assert said == (
        "You handle 1 thing, or hold as many people up. Your Stamina count starts again at 1 round."
    )
    assert Rolled(adept(), "swim_on", NO_SET).me.hp.now == 9


@pytest.mark.parametrize(
    ("task", "choices", "left"),
    [
        ("pummel", {}, 7),
        ("pummel", {"with": "A bludgeon"}, 4),
        ("throw_at", {}, 4),
        ("throw_at", {"with": "A coarse object"}, 7),
        ("archery", {}, 4),
        ("battle", {}, 7),
    ],
)
def test_each_set_is_one_blow_less_armor(task, choices, left):
    assert Rolled(adept(), task, "2,6/3,9", other=adept(armor=1), **choices).other.hp.now == left


def test_archery_says_its_range():
    assert "30 yards, or 20 in forest or rain" in catalog.find("archery").text


@pytest.mark.parametrize(("d6", "catch"), [(4, "2d6/2d10"), (5, "3d6/2d10"), (6, "2d6/3d10")])
def test_a_good_throw_helps_the_catcher_once(d6, catch):
    catcher = Rolled(adept(), "throw", f"{d6},{d6}/7,7", other=adept()).other
    assert pool(catcher, "catch") == catch
    assert attempt(catcher, "catch").begin(scene.Visit()).sheet.conditions == ()


def test_a_good_throw_that_nobody_rolls_to_catch_is_soon_gone():
    catcher = Rolled(adept(), "throw", "6,6/7,7", other=adept()).other
    assert terms.run_down(catcher.conditions[0], 1) is None
    assert scene.leave(catcher, scene.Visit())[0].conditions == ()


def test_preen_and_dance_help_persuasion_do_not_stack_and_fail_on_those_who_hate_you():
    preened = Rolled(adept(), "preen", "1,3/1,9", sets="3/9 1/1").me
    assert preened.conditions == ()
    preened = Rolled(adept(), "preen", "2,3/4,9").me
    assert (pool(preened, "persuade"), preened.conditions[0].term) == ("3d6/2d10", "9 minutes")
    danced = Rolled(preened, "dance", "2,4/5,5").me
    assert pool(danced, "persuade") == "2d6/3d10"
    assert pool(danced, "persuade", other=adept(hates=["Ash"])) == "2d6/2d10"


@pytest.mark.parametrize(
    ("task", "choices", "dice"),
    [
        ("race", {"field": "The best"}, "3d6/2d10"),
        ("race", {"field": "The best by two"}, "2d6/3d10"),
        ("race", {"field": "The worst"}, "1d6/2d10"),
        ("forage", {"land": "Poor"}, "2d6/1d10"),
        ("forage", {"land": "Barren"}, "2d6/0d10"),
        ("browse", {"season": "Spring"}, "1d6/2d10"),
        ("seek_herb", {"season": "Winter"}, "0d6/2d10"),
        ("seek_herb", {"herb": "poison", "terrain": "swamp"}, "2d6/1d10"),
        ("seek_remedy", {"herb": "painkiller", "terrain": "coastline"}, "1d6/1d10"),
    ],
)
def test_circumstances_change_the_pool(task, choices, dice):
    assert pool(adept(), task, **choices) == dice


def test_with_no_dice_of_one_kind_there_is_no_roll():
    assert attempt(adept(), "forage", land="Barren").why_not == "With 2d6/0d10 there is no roll"


def test_a_failed_bolt_is_a_fall():
    assert Rolled(adept(), "bolt", NO_SET, mount="4").me.hp.now == 6


@pytest.mark.parametrize(("faces", "dice"), [("1,3/4,4", "3d6/2d10"), ("1,4/5,5", "2d6/3d10")])
def test_geography_helps_a_follow_up_roll(faces, dice):
    guided = Rolled(adept(), "search_land", faces).me
    assert [pool(guided, task) for task in ("browse", "forage", "craft")] == [dice] * 3
    assert pool(guided, "run") == "2d6/2d10"


def test_seeking_a_herb_uses_one_set():
    found = Rolled(adept(), "seek_herb", "2,5/3,9", herb="poison", terrain="mountains")
    assert (found.said, found.me.herbs) == ("In 9 hours you find 5 doses.", {Herb.POISON: 5})


def test_browsing_uses_every_set_each_with_its_own_d6_on_the_chart():
    found = Rolled(adept(), "browse", "2,5/3,9", then=(1, 4), terrain="plains")
    assert "You search for 12 hours" in found.said
    assert found.me.herbs == {Herb.SALAD: 1, Herb.FEVER_REDUCER: 5}
    assert found.result.read().offers == ()


def test_a_tale_restores_skepticism_once_a_scene_and_a_weak_set_stings():
    told = Rolled(adept(), "tale", "3,4/5,9", other=adept())
    assert points(told.other) == (10, 12, 9)
    assert "once a scene" in attempt(told.me, "tale").why_not
    assert attempt(scene.enter(told.me, scene.Plan())[0], "tale").why_not == ""


@pytest.mark.parametrize(("faces", "hp"), [("2,5/3,9", 2), ("2,6/3,9", 3), ("2,6/3,10", 4)])
def test_first_aid_heals_and_hurts(faces, hp):
    aided = Rolled(adept(), "first_aid", faces, other=adept())
    assert points(aided.other) == (10 + hp, 10, 8)
    assert "once a scene" in attempt(aided.me, "first_aid").why_not


def test_first_aid_is_suggested_its_sixes_and_tens():
    healer = adept(skills={Skill.EDUCATION: 1})
    assert Rolled(healer, "first_aid", "6/7,10").reading.sets == (Set(6, 10),)


@pytest.mark.parametrize(
    ("d6", "kind"),
    [(2, ConditionKind.MISERABLE), (5, ConditionKind.UNWELL), (6, ConditionKind.UPRIGHT)],
)
def test_an_illness_lasts_d10_days_in_the_comfort_of_the_d6(d6, kind):
    patient = Rolled(adept(), "treat_illness", f"{d6},{d6}/7,7", other=adept()).other
    assert [(each.kind, each.minutes) for each in patient.conditions] == [(kind, 7 * DAY)]
    assert bool(attempt(patient, "run").why_not) == (kind is not ConditionKind.UPRIGHT)
    assert attempt(patient, "reason").why_not == ""
    assert scene.enter(patient, scene.Plan())[0].mood == ("sullen" if d6 == 2 else "bold")


def test_an_upright_patient_pays_once_for_a_scene_of_action():
    patient = EffectTarget(adept()).after(condition_stages.gain(ConditionKind.UPRIGHT, DAY)).sheet
    assert Rolled(patient, "reason", NO_SET).me == patient
    for _ in range(2):
        patient = Rolled(patient, "jump", NO_SET).me
    assert (points(patient), patient.next_mood) == ((10, 10, 9), "sullen")


@pytest.mark.parametrize(
    ("faces", "dice"),
    [
        ("2,5/3,9", "2d6/2d10"),
        ("2,6/3,9", "3d6/2d10"),
        ("2,5/3,10", "3d6/2d10"),
        ("2,6/3,10", "2d6/3d10"),
    ],
)
def test_a_well_crafted_thing_adds_its_die_by_itself(faces, dice):
    maker = Rolled(adept(), "craft", faces, thing="Boots", purpose="Stealth").me
    assert maker.items[0].name == "Boots"
    assert (pool(maker, "stealth"), pool(maker, "balance")) == (dice, "2d6/2d10")


@pytest.mark.parametrize(("to", "eq"), [("Cheer them", 11), ("Sadden them", 9), ("Amuse them", 10)])
def test_a_performance_moves_the_audience_once(to, eq):
    assert points(Rolled(adept(), "perform", "2,5/3,9", to=to).other)[2] == eq


def test_failed_sailing_is_in_the_gms_hands():
    assert "sinks, or is blown 11 hours off" in Rolled(adept(), "sail", NO_SET, then=(4, 7)).said


@pytest.mark.parametrize(
    ("task", "ours", "theirs", "verdict"),
    [
        ("race", "5/9", "4/5", 1),
        ("swim_across", "5/9", "5/6", -1),
        ("race", "5/9", "5/9", 0),
        ("stealth", "5/9", "5/9", 1),
        ("roguery", "5/9", "5/9", 1),
        ("spot", "5/9", "5/9", -1),
        ("track", "6/9", "5/6", 1),
        ("stealth", None, "1/10", -1),
    ],
)
def test_an_opposed_roll_goes_to_the_higher_d6_then_the_lower_d10(task, ours, theirs, verdict):
    answer = opposed.answer_to(catalog.find(task)).key
    assert opposed.verdict(task, ours and Set.parse(ours), answer, Set.parse(theirs)) == verdict
